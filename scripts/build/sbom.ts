import { writeFileSync } from 'node:fs';
import packageJson from '../../package.json' with { type: 'json' };
import type { Library } from './libraries.ts';

function component({ name, version, license }: Omit<Library, 'folder'>): object {
  const purl = `pkg:npm/${name.replace('@', '%40')}@${version}`;
  return { type: 'library', 'bom-ref': purl, name, version, purl, licenses: license ? [{ expression: license }] : [] };
}

/**
 * A CycloneDX bill of materials, since a user's `npm audit` cannot see into a bundle.
 * `npm sbom` would list the build tools too: to npm, they and the bundled libraries are all for development.
 */
export function buildSbom(libraries: Library[]): void {
  const sbom = {
    bomFormat: 'CycloneDX',
    specVersion: '1.5',
    version: 1,
    metadata: { component: component(packageJson) },
    components: libraries.map(component),
  };
  writeFileSync('dist/sbom.cdx.json', `${JSON.stringify(sbom, null, 2)}\n`);
}
