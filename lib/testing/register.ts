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

/** Gives an approved record of employees an attachment, a concluded assessment, a notice, a link and a case. */
export async function documentWhole(api, activityId) {
  const path = `/activities/${activityId}`;
  const risk = { risk: 'Loss', likelihood: 'low', severity: 'low', measures: 'Copies' };
  const risks = [{ ...risk, residualLikelihood: 'low', residualSeverity: 'low' }];
  await api('POST /attachments', { activityId, topic: 'measures', fileName: 'measures.txt', content: btoa('Locks') });
  await api(`PATCH ${path}/assessment`, { necessity: 'Wages', proportionality: 'Few', risks, advice: 'Go ahead' });
  await api(`POST ${path}/assessment/conclude`, { decision: 'proceed', reason: 'Acceptable' });
  await api('POST /notices', { subject: 'employee' });
  await api(`POST ${path}/questionnaires`, {});
  const { id } = await api('POST /cases', { kind: 'erasure', receivedAt: '2026-01-05', subject: 'employee' });
  await api(`POST /cases/${id}/files`, { fileName: 'request.txt', content: btoa('Please') });
}
