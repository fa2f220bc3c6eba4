import { expect, it } from 'vitest';
import { decodeText } from './decode-text';

const TEXT = 'Löhne „5 €“';
const utf16 = (text) => Buffer.from(text, 'utf16le');

it.each([
  ['utf-8', Buffer.from(TEXT)],
  ['utf-8', Buffer.from(`\ufeff${TEXT}`), 'windows-1252'],
  ['utf-16le', utf16(`\ufeff${TEXT}`)],
  ['utf-16be', utf16(`\ufeff${TEXT}`).swap16()],
  ['utf-16le', utf16(TEXT), 'utf-16le'],
  ['windows-1252', Buffer.from('L\xf6hne \x845 \x80\x93', 'latin1')],
])('reads %s (%#)', (encoding, bytes, chosen) => expect(decodeText(bytes, chosen)).toEqual({ text: TEXT, encoding }));

it.each([
  ['in another encoding than the chosen one', Buffer.from('Löhne', 'latin1'), 'utf-8'],
  ['in two encodings', Buffer.concat([Buffer.from('Löhne\n'), Buffer.from('Löhne', 'latin1')])],
  ['cut within a character', utf16('\ufeffab').subarray(0, 5)],
])('refuses a file that is %s', (_, bytes, chosen) => expect(() => decodeText(bytes, chosen)).toThrow(/not valid UTF/));
