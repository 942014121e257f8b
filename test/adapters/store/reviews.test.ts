import { expect, test } from 'vitest';
import { ReviewStore } from '../../../adapters/store/reviews.js';
import { tempFolder, writeFiles } from '../../helpers/repo.js';

test('a reader sees a whole document, however writes overlap', async () => {
  const store = ReviewStore.at(tempFolder());
  const versions = ['a', 'b', 'c', 'd'].map((letter) => ({ text: letter.repeat(500_000) }));
  await store.write('1', 'pin', versions[0]);
  const [reads] = await Promise.all([
    Promise.all(versions.map(() => store.read('1', 'pin'))),
    ...versions.map((version) => store.write('1', 'pin', version)),
  ]);
  for (const read of reads) expect(versions).toContainEqual(read);
});

test.each([
  ['{"format":2,"data":{}}', /format 2.*\nUpgrade Eru/],
  ['{"format":1,"da', /is damaged/],
])('%s is refused, not misread', async (text, message) => {
  const home = tempFolder();
  writeFiles(home, { 'store/reviews/1/report.json': text });
  await expect(ReviewStore.at(home).find('1', 'report')).rejects.toThrow(message);
});

test('a store that cannot be written says so', async () => {
  const home = tempFolder();
  writeFiles(home, { store: 'a file in the way' });
  await expect(ReviewStore.at(home).write('1', 'pin', {})).rejects.toThrow(/Cannot write to the store.*\n.*ERU_HOME/);
});
