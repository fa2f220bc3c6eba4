import { connectors } from './messages/connectors';
import { explore } from './messages/explore';
import { exported } from './messages/exported';
import { findings } from './messages/findings';
import { inbox } from './messages/inbox';
import { invalid } from './messages/invalid';
import { lineage } from './messages/lineage';
import { record } from './messages/record';
import { refusals } from './messages/refusals';
import { register } from './messages/register';
import { settings } from './messages/settings';
import { shell } from './messages/shell';
import { spreadsheets } from './messages/spreadsheets';
import { trail } from './messages/trail';
import { verifying } from './messages/verifying';
import { vocabulary } from './messages/vocabulary';

/** Every text, in ICU message format. */
export const messages = {
  ...connectors,
  ...explore,
  ...exported,
  ...findings,
  ...inbox,
  ...invalid,
  ...lineage,
  ...record,
  ...refusals,
  ...register,
  ...settings,
  ...shell,
  ...spreadsheets,
  ...trail,
  ...verifying,
  ...vocabulary,
};
