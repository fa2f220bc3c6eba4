/** Whether an answer is meant for a browser, as a proxy's sign-in page is. Many servers call a bare "OK" HTML too. */
export function isWebPage({ headers }: Response, text: string): boolean {
  const start = text.trimStart().slice(0, 2000);
  if (/^[{["]/.test(start)) return false;
  const calledHtml = /html/i.test(headers.get('content-type') ?? '');
  return /<(!doctype html|html|head|body|form)\b/i.test(start) || (calledHtml && start.startsWith('<'));
}

export const WEB_PAGE = 'It answers with a web page, such as a sign-in page, and not as an API does.';
