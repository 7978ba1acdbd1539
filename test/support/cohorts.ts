import { join } from 'node:path';

const folder = process.env.STROKECAST_DATA;

/** Tests on the real cohorts use `describe.skipIf(noRealCohorts)`. */
export const noRealCohorts = !folder;
export const realCohort = (file) => join(folder, file);
