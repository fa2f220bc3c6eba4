// Never run: `tsc` fails if one of these mistakes passes.
import { HttpError } from '@/lib/base/http-error';
import { translators } from '@/lib/language/translate';
import { callApi } from './api';
import { FormDialog } from './form-dialog';

// @ts-expect-error no such route
callApi({ route: 'POST /key', body: { name: 'a', role: 'dpo' } });
// @ts-expect-error no such role
callApi({ route: 'POST /keys', body: { name: 'a', role: 'root' } });
// @ts-expect-error the body is missing
callApi({ route: 'POST /keys' });
// @ts-expect-error the id is missing
callApi({ route: 'DELETE /keys/{id}' });
// @ts-expect-error no such field
FormDialog({ label: '', route: 'POST /keys', fields: [{ name: 'colour', label: '' }] });
// @ts-expect-error the value is missing
translators.en('count.datasets');
// @ts-expect-error a plural needs a number
translators.en('count.datasets', { count: 'two' });
// @ts-expect-error the value has another name
new HttpError(400, 'refusal.missing', { name: 'url' });
