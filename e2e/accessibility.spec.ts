import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { RULES } from '../lib/findings/rules';
import { messages } from '../lib/language/catalogue';
import { everyPage, test } from './demo';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

const TEXTS = [messages, ...RULES.map(({ texts }) => texts)].flatMap(Object.values);
/** Texts of the catalogue that no German page may show, but for those that are German too. */
const german = new Set(TEXTS.map(([, de]) => de));
const ENGLISH = new Set(TEXTS.flatMap(([en]) => (german.has(en) ? [] : en)));
const ENGLISH_WORD = / (the|to|or|and|with) /;
const FOREIGN_FORM =
  /\b\d{1,2} (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec) \d{4}\b|^\d{4}-\d\d-\d\d(T|$)|^\d{1,3}(,\d{3})+$/;

/** What is read or read out, but for code and the events' own text. */
const textsOf = (page) =>
  page.evaluate(() =>
    [
      ...document.querySelectorAll('title, body *:not(script, style, pre, code, pre *, [lang=en], [lang=en] *)'),
    ].flatMap((element) => [
      ...[...element.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE).map(({ data }) => data.trim()),
      ...['aria-label', 'title', 'placeholder', 'alt'].flatMap((name) => element.getAttribute(name) ?? []),
    ]),
  );

/** An id, a hash, a message's key, a validator's words, a slug of ours, or a value that was not there. */
const DEVELOPER_TEXT = [
  /(^|\s)(user-|key-|connector-)?(?=[\w-]*\d)(?=[\w-]*[a-z][\w-]*[A-Z])(?=[\w-]*[A-Z][\w-]*[a-z])[\w-]{16}($|\s)/,
  /(?<!-)\b(?=[0-9a-f]*[a-f])(?=[0-9a-f]*\d)([0-9a-f]{6}|[0-9a-f]{12,32})\b(?!-)/,
  /Too (small|big)|Invalid input|expected (string|number|array)|\bundefined\b|\bNaN\b|\[object |\{\w+\}/,
  /\b(legitimate-interest|legal-obligation|standard-clauses|data-privacy-framework|record-drift)\b/,
];
const isDeveloperText = (text) =>
  text.split(/\s/).some((word) => Object.hasOwn(messages, word)) ||
  DEVELOPER_TEXT.some((pattern) => pattern.test(text));

const PHONE = 390;

for (const [colorScheme, locale, width] of [
  ['light', 'en-GB', 1280],
  ['dark', 'de-DE', PHONE],
]) {
  test.describe(locale, () => {
    test.use({ locale });
    test(`every page and dialog of the demo meets WCAG 2.2 AA as far as axe can tell, fits a phone, and speaks the reader’s language: ${colorScheme}, ${width} wide`, async ({
      story,
    }) => {
      test.setTimeout(900_000);
      const page = await story.signIn('admin', { colorScheme, locale, viewport: { width, height: 900 } });
      const faults = [];
      const opened = new Set();
      const judge = async (place, within = 'html') => {
        const { violations } = await new AxeBuilder({ page })
          .setLegacyMode()
          .include(within)
          .withTags(WCAG_22_AA)
          .analyze();
        faults.push(...violations.map(({ id, nodes }) => `${place}: ${id} at ${nodes[0].html.slice(0, 150)}`));
        for (const one of new Set([PHONE, width])) {
          await page.setViewportSize({ width: one, height: 900 });
          if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
            faults.push(`${place}: wider than ${one}`);
        }
        const texts = new Set(await textsOf(page));
        faults.push(...[...texts].filter(isDeveloperText).map((text) => `${place}: developer text "${text}"`));
        if (locale === 'de-DE')
          faults.push(
            ...[...texts]
              .filter((text) => ENGLISH.has(text) || ENGLISH_WORD.test(text) || FOREIGN_FORM.test(text))
              .map((text) => `${place}: English "${text}"`),
          );
      };

      const paths = await everyPage(page);
      const dataset = paths.find((path) => path.startsWith('/datasets/')).split('/')[2];
      const invited = await page.request.post('/api/v1/users', {
        data: { name: 'N', email: 'n@example.com', roles: ['dpo'] },
      });
      for (const path of [
        ...paths,
        `/lineage?dataset=${dataset}`,
        '/search?q=e',
        '/exports/trail?objectType=finding',
        '/exports/trail?objectType=activity',
        '/nowhere',
        (await invited.json()).link,
      ]) {
        await page.goto(path);
        if (path.includes('dataset=')) await page.locator('.react-flow__node').first().waitFor();
        await judge(path);
        const openers = page.locator('[aria-haspopup=dialog]:enabled:visible');
        for (const [at, label] of (await openers.allInnerTexts()).entries()) {
          if (opened.has(path + label)) continue;
          opened.add(path + label);
          await expect(async () => {
            await openers.nth(at).press('Enter');
            await expect(page.getByRole('dialog')).toBeVisible({ timeout: 2000 });
          }).toPass();
          await judge(`${path}, ${label}`, '[role=dialog]');
          await page.keyboard.press('Escape');
          await expect(openers.nth(at)).toBeFocused();
        }
      }
      expect([[...new Set(faults)], opened.size > 30]).toEqual([[], true]);
    });
  });
}
