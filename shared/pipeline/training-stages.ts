export { combineFold } from './combine-stage.ts';
export { gatherFolds } from './gather-stage.ts';
export { trainMember } from './member-stage.ts';
export { prepareFold, resampleFold } from './prepare-stages.ts';
export { scoreMasks, stepSelectors } from './select-stages.ts';
