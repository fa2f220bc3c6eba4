import {
  deletionClassSchema as answer,
  classValuesSchema,
  confirmationSchema,
  confirmDeletion,
  listDeletionClasses,
  removeDeletionClass,
  saveDeletionClass,
} from '@/lib/register/deletion/classes';
import { endpoint, listing } from './endpoint';

const manage = 'register:manage';

export const DELETION = [
  listing('GET /deletion-classes', 'register:read', 'The deletion concept, with the last proof of each class', {
    item: answer,
    all: ({ store }) => listDeletionClasses(store),
  }),
  endpoint('POST /deletion-classes', manage, 'Add a deletion class', {
    body: classValuesSchema,
    answer,
    status: 201,
    handle: ({ store, principal, body }) => saveDeletionClass(store, principal, null, body),
  }),
  endpoint('PUT /deletion-classes/{id}', manage, 'Change a deletion class', {
    body: classValuesSchema,
    answer,
    handle: ({ store, principal, id, body }) => saveDeletionClass(store, principal, id, body),
  }),
  endpoint('DELETE /deletion-classes/{id}', manage, 'Remove a deletion class', {
    answer,
    handle: ({ store, principal, id }) => removeDeletionClass(store, principal, id),
  }),
  endpoint('POST /deletion-classes/{id}/confirmations', 'register:draft', 'Say that what was due has been deleted', {
    body: confirmationSchema,
    answer,
    handle: ({ store, principal, id, body }) => confirmDeletion(store, principal, id, body),
  }),
];
