import { buffer } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';

const text = (bytes) => new TextDecoder().decode(bytes);

/** What every Store must do. `emptyStore` gives a new, empty store for each test. */
export function storeContract(label, emptyStore) {
  describe(`${label} keeps the Store contract`, () => {
    it('gives back the bytes that were written', async () => {
      const store = await emptyStore();
      const bytes = Uint8Array.from({ length: 70_000 }, (_, index) => index * 31);
      await store.write('work/a/whole', bytes);
      await store.write('work/a/view', bytes.subarray(5, 9));
      expect(Buffer.from(await store.read('work/a/whole')).equals(bytes)).toBe(true);
      expect((await buffer(await store.stream('work/a/whole'))).equals(bytes)).toBe(true);
      expect([...(await store.read('work/a/view'))]).toEqual([...bytes.subarray(5, 9)]);
    });

    it('writes text as UTF-8, under keys with spaces, signs and accents', async () => {
      const store = await emptyStore();
      const key = 'uploads/clinic/My cohort (é+1) 100%.csv';
      await store.write(key, 'âge');
      expect(text(await store.read(key))).toBe('âge');
      expect(await store.list('uploads/')).toEqual([key]);
      expect(store.locate(key)).toContain('My cohort (é+1) 100%.csv');
    });

    it('tells an absent key from an empty one, and from a prefix', async () => {
      const store = await emptyStore();
      await store.write('runs/a/empty', '');
      expect(await store.has('runs/a/empty')).toBe(true);
      expect(await store.read('runs/a/empty')).toHaveLength(0);
      for (const key of ['runs/a/absent', 'runs/a']) {
        expect(await store.has(key)).toBe(false);
        expect(await store.read(key)).toBeUndefined();
      }
      await expect(async () => buffer(await store.stream('runs/a/absent'))).rejects.toThrow();
    });

    it('replaces with write, and never with create', async () => {
      const store = await emptyStore();
      expect(await store.create('runs/a/key', 'first')).toBe(true);
      expect(await store.create('runs/a/key', 'second')).toBe(false);
      expect(text(await store.read('runs/a/key'))).toBe('first');
      await store.write('runs/a/key', 'third');
      expect(text(await store.read('runs/a/key'))).toBe('third');
    });

    it('lets exactly one of several racing creators win', async () => {
      const store = await emptyStore();
      const racers = ['a', 'b', 'c', 'd', 'e', 'f'];
      const won = await Promise.all(racers.map((racer) => store.create('models/m/log/000001.json', racer)));
      expect(racers.filter((_, index) => won[index])).toEqual([text(await store.read('models/m/log/000001.json'))]);
    });

    it('never shows half of a write', async () => {
      const store = await emptyStore();
      const contents = ['a'.repeat(600_000), 'b'.repeat(900_000)];
      await store.write('work/a/key', contents[0]);
      for (let round = 1; round <= 4; round++) {
        const [, ...reads] = await Promise.all([
          store.write('work/a/key', contents[round % 2]),
          store.read('work/a/key'),
          store.list('work/').then(() => store.read('work/a/key')),
        ]);
        for (const read of reads) expect(contents.includes(text(read))).toBe(true);
      }
    });

    it('lists whole keys in ascending order, at any depth', async () => {
      const store = await emptyStore();
      const keys = ['runs/a-1/x', 'runs/a/10', 'runs/a/2', 'runs/a/deep/er', 'runs/b/x'];
      for (const key of [...keys, 'runs2/x'].reverse()) await store.write(key, key);
      expect(await store.list('runs/')).toEqual(keys);
      expect(await store.list('runs/a/')).toEqual(keys.slice(1, 4));
      expect(await store.list('models/')).toEqual([]);
    });

    it('clears one prefix, and nothing beside it', async () => {
      const store = await emptyStore();
      for (const key of ['work/a/x', 'work/a/deep/y', 'work/ab/x']) await store.write(key, key);
      await store.clear('work/a/');
      await store.clear('work/absent/');
      expect(await store.list('work/')).toEqual(['work/ab/x']);
      expect(await store.create('work/a/x', 'again')).toBe(true);
    });
  });
}
