export const CONTROLLER = { name: 'Musterland GmbH', address: 'Beispielweg 1' };

export const COMPLETE_RECORD = {
  purposes: [{ purpose: 'Paying wages', legalBasis: 'contract' }],
  subjects: [{ subject: 'employee' }],
  data: [{ category: 'salary' }],
  specialCategories: [],
  recipients: [],
  transfers: [],
  retention: [{ period: '10 years' }],
  measures: [{ measure: 'logging' }],
};

/** Answers whatever is still missing, and approves. */
export async function completeAndApprove(api, id) {
  if ((await api('GET /entities')).length === 0) await api('POST /entities', CONTROLLER);
  const { missing } = await api(`GET /activities/${id}`);
  await api(`PATCH /activities/${id}`, Object.fromEntries(missing.map((item) => [item, COMPLETE_RECORD[item]])));
  return api(`POST /activities/${id}/approve`);
}
