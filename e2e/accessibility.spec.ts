import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { everyPage, test } from './demo';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

for (const [colorScheme, locale, width] of [
  ['light', 'en', 1280],
  ['dark', 'de', 820],
]) {
  test(`every page meets WCAG 2.2 AA as far as axe can tell: ${colorScheme}, ${locale}, ${width} wide`, async ({
    demo,
  }) => {
    test.slow();
    const page = await demo.signIn('admin', { colorScheme, locale, viewport: { width, height: 900 } });
    const faults = [];
    for (const path of await everyPage(page)) {
      await page.goto(path);
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().withTags(WCAG_22_AA).analyze();
      faults.push(...violations.map(({ id, nodes }) => `${path}: ${id} at ${nodes[0].html.slice(0, 150)}`));
      if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
        faults.push(`${path}: too wide`);
    }
    expect(faults).toEqual([]);
  });
}
