import { ENDPOINTS } from '@/app/api/v1/_api/endpoints';
import { idsOf } from '@/lib/base/collections';

/** A request for every route that reads, with each id that `admin` can see. A new one is walked, or fails the test. */
export async function everyRead(admin) {
  const datasets = await admin('GET /datasets');
  const query = (values) => `?${new URLSearchParams(values)}`;
  const names = datasets.map(({ namespace, name }) => ({ namespace, name }));
  const columns = datasets.flatMap(({ namespace, name, fields }) =>
    fields.map((one) => ({ namespace, name, column: one.name })),
  );
  const both = (ends) =>
    ends.flatMap((end) => ['upstream', 'downstream'].map((direction) => query({ ...end, direction })));
  const queries = {
    '/lineage/graph': both([...names, ...columns]),
    '/lineage/column': columns.map(query),
    '/lineage/edge': datasets.flatMap((from) => datasets.map((to) => query({ from: from.id, to: to.id }))),
    '/lineage/diff': ['?a=2020-01-01&b=production'],
    '/lineage/graph.svg': datasets.map(({ id, fields }) => query({ dataset: id, trace: `${id}.${fields[0]?.name}` })),
    '/register/changes': ['?from=2020-01-01'],
    '/activities': ['', '?asOf=2100-01-01'],
    '/activities/{id}/merge': (await admin('GET /activities')).map(({ id }) => `?otherId=${id}`),
    '/inbox': ['', '?by=prefix', '?by=namespace'],
    '/assignment-rules/preview': ['?namespace=*&name=*'],
    '/answers/subjects': ['?subject=employee'],
    '/answers/breach': (await admin('GET /catalogues/system')).map(({ id }) => `?system=${id}`),
    '/log/inclusion': ['?index=0'],
    '/log/consistency': ['?first=1'],
  };
  const reads = new Map();
  for (const { route } of ENDPOINTS.filter((one) => one.route.startsWith('GET') && one.permission !== 'public')) {
    const [list, rest] = route.replace(/\{(version|number)\}/, '1').split('/{id}');
    const paths = rest === undefined ? [list] : idsOf(await admin(list)).map((id) => `${list}/${id}${rest}`);
    reads.set(
      route,
      paths.flatMap((path) => (queries[route.slice(4)] ?? ['']).map((one) => path + one)),
    );
  }
  return reads;
}
