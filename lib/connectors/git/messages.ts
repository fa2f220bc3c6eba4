import type { Bilingual } from '@/lib/language/languages';

export default {
  'git.keyHint': [
    'A file with several keys adds each. Merges made on GitHub’s website need its key, github.com/web-flow.gpg.',
    'Aus einer Datei mit mehreren Schlüsseln wird jeder übernommen. Merges auf der Website von GitHub brauchen dessen Schlüssel, github.com/web-flow.gpg.',
  ],
  'git.severalKeys': [
    'The file holds {count} keys. Each is listed, and can be revoked, on its own.{revoked, plural, =0 {} one { One was revoked here before, and stays so.} other { # were revoked here before, and stay so.}}',
    'Die Datei enthält {count} Schlüssel. Jeder steht einzeln in der Liste und lässt sich einzeln widerrufen.{revoked, plural, =0 {} one { Einer wurde hier bereits widerrufen und bleibt es.} other { # wurden hier bereits widerrufen und bleiben es.}}',
  ],
} as const satisfies Record<string, Bilingual>;
