import { perProcess } from '@/lib/base/per-process';

/** What the demo's tour leads to. */
export interface Story {
  activityId: string;
  /** The dataset that last night's run wrote for the first time. */
  datasetId: string;
}

const held = (): { story?: Story } => perProcess('demo story', () => ({}));

/** Only `nachweis demo` has one. */
export const demoStory = (): Story | undefined => held().story;

export function tellStory(story: Story): void {
  held().story = story;
}
