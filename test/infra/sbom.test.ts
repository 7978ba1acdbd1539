import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

it('lists the bundled libraries at their installed versions, and no build tool', () => {
  const { bomFormat, components } = readJson('dist/sbom.cdx.json');
  expect(bomFormat).toBe('CycloneDX');
  for (const name of ['papaparse', 'preact', 'hono', '@aws-sdk/client-s3', '@aws-lambda-powertools/metrics']) {
    const { version, license } = readJson(`node_modules/${name}/package.json`);
    const purl = `pkg:npm/${name.replace('@', '%40')}@${version}`;
    expect(components).toContainEqual(expect.objectContaining({ name, purl, licenses: [{ expression: license }] }));
  }
  const names = components.map(({ name }) => name);
  expect(names.filter((name) => ['esbuild', 'vitest', 'aws-cdk-lib', 'asl-validator'].includes(name))).toEqual([]);
});
