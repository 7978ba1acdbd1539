/** The store's layout, the same on disk and in S3. The IAM roles are cut along these prefixes. */
export const keys = {
  upload: (name: string, file: string): string => `uploads/${name}/${file}`,
  /** A table of patients to score. */
  batch: (name: string, file: string): string => `batches/${name}/${file}`,
  /** Holds the results of every batch that was put at that key. */
  scores: (name: string, file: string): string => `scores/${name}/${file}/`,
  settings: (name: string): string => `settings/${name}.json`,
  /** Scratch data, with patient rows. */
  work: (runId: string): string => `work/${runId}/`,
  status: (runId: string): string => `runs/${runId}/status.json`,
  runSettings: (runId: string): string => `runs/${runId}/settings.json`,
  summary: (runId: string): string => `runs/${runId}/summary.json`,
  runReport: (runId: string): string => `runs/${runId}/report.html`,
  /** Every figure of the report, as JSON. */
  runFigures: (runId: string): string => `runs/${runId}/report.json`,
  log: (name: string): string => `models/${name}/log/`,
  logEntry: (name: string, number: number): string => `models/${name}/log/${String(number).padStart(6, '0')}.json`,
  versions: (name: string): string => `models/${name}/versions/`,
  model: (name: string, version: string): string => `models/${name}/versions/${version}/model.strokecast`,
  report: (name: string, version: string): string => `models/${name}/versions/${version}/report.html`,
  versionRecord: (name: string, version: string): string => `models/${name}/versions/${version}/version.json`,
  /** Why the gate last held the version back. */
  heldBack: (name: string, version: string): string => `models/${name}/held-back/${version}.json`,
  /** Outside `models/`, so that inference cannot read them. */
  fingerprints: (name: string, version: string): string => `private/${name}/${version}/fingerprints`,
};
