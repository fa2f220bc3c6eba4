import { expect, it } from 'vitest';
import { selectLeaves } from '@/db/queries/log';
import { event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { consistencyRanges, hashLeaf, inclusionRanges, provesConsistency, rootOfLeaves } from './merkle';
import { isIncluded, unhex } from './proofs';

// The reference data of Certificate Transparency, for RFC 6962.
const LEAVES = ['', '00', '10', '2021', '3031', '40414243', '5051525354555657', '606162636465666768696a6b6c6d6e6f'].map(
  (hex) => hashLeaf(unhex(hex)),
);
const ROOTS = [
  'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',
  '6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d',
  'fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125',
  'aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77',
  'd37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7',
  '4e3bbb1f7b478dcfe71fb631631519a3bca12c9aefca1612bfce4c13a86264d4',
  '76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef',
  'ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c',
  '5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328',
];
const hashes = (ranges) => ranges.map((range) => rootOfLeaves(LEAVES.slice(...range)).toString('hex'));

it('gives the published roots and proofs', () => {
  expect(hashes(ROOTS.map((_, size) => [0, size]))).toEqual(ROOTS);
  expect(hashes(inclusionRanges(5, 8))).toEqual([
    'bc1a0643b12e4d2d7c77918f44e0f4f79a838b6cf9ec5b5c283e1f4d88599e6b',
    'ca854ea128ed050b41b35ffc1b87b8eb2bde461e9e3b5596ece6b9d5975a0ae0',
    ROOTS[4],
  ]);
  expect(hashes(consistencyRanges(3, 8))).toEqual([
    '0298d122906dcfc10892cb53a73992fc5b9f493ea4c9badb27b791b4127a7fe7',
    '07506a85fd9dd2f120eb694f86011e5bb4662e5c415a62917033d4a9624487e7',
    ROOTS[2],
    '6b47aaf29ee3c2af9af889bc1fb9254dabd31177f16232dd6aab035ca39bf6e4',
  ]);
});

it('every proof that the API gives holds, and none holds for anything else', async () => {
  const { api, send, store } = installation();
  for (let run = 0; run < 70; run++) await send(event('START', { run }));
  const leaves = await selectLeaves(store, 0, 70);
  const other = Buffer.alloc(32);
  for (const size of [1, 2, 15, 16, 17, 48, 64, 70]) {
    const root = rootOfLeaves(leaves.slice(0, size));
    for (let index = 0; index < size; index++) {
      const inclusion = await api(`GET /log/inclusion?index=${index}&size=${size}`);
      const head = { size, root: root.toString('hex') };
      expect([
        isIncluded(inclusion, head),
        isIncluded({ ...inclusion, at: 0 }, head),
        isIncluded({ ...inclusion, proof: [...inclusion.proof, head.root] }, head),
      ]).toEqual([true, false, false]);
      const proof = (await api(`GET /log/consistency?first=${index + 1}&second=${size}`)).proof.map(unhex);
      const earlier = rootOfLeaves(leaves.slice(0, index + 1));
      expect(
        [
          [earlier, root],
          [other, root],
          [earlier, other],
        ].map(([a, b]) => provesConsistency(index + 1, a, size, b, proof)),
      ).toEqual([true, false, false]);
    }
  }
  await expect(api('GET /log/inclusion?index=70')).rejects.toThrow(/70 entries/);
});
