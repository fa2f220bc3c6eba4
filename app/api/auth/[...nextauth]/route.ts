import { handlers } from '@/app/_session/next-auth';

export const { GET, POST } = handlers;
