import { answerCalls } from '@/lib/base/worker';
import { admitJoined } from './admit-aside';

await answerCalls({ admitJoined });
