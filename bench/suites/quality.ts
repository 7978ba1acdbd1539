import { chosenSources, loadCohort, splitCohort } from '../data/cohorts.ts';
import { section } from '../harness/markdown.ts';
import { progress } from '../harness/processes.ts';
import { type Suite, splitCount } from '../harness/suite.ts';
import { heldOutMethod, heldOutRows } from './held-out-scores.ts';
import { autogluonSeconds, PEERS, peerRisks } from './peer-risks.ts';

export const quality: Suite = async (options) => {
  const method = `Default \`train\` and \`predict\`, AutoGluon's \`best_quality\` (${autogluonSeconds(options)} s, log
    loss), default CatBoost and EBM, and ridge logistic regression with a cross-validated penalty get the same columns.
    ${heldOutMethod(options)}`;
  return section('Held-out AUC', method, await heldOutRows(chosenSources(options), PEERS, options));
};

/** Fills the cache. Every cohort gets its first split before any gets a second, so a stopped run is still of use. */
export const peersAlone: Suite = async (options) => {
  for (let index = 0; index < splitCount(options); index++) {
    for (const source of chosenSources(options)) {
      progress(`peers, ${source.name}, split ${index + 1}`);
      const split = splitCohort(await loadCohort(source), index);
      for (const peer of PEERS) await peerRisks(peer, split, options);
    }
  }
  return section('Peers alone', 'Their held-out risks are now cached for the quality suite.');
};
