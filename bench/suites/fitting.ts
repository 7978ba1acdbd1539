import { auc } from '../../shared/core/metrics.ts';
import { FULL_FOREST } from '../../shared/learners/forest.ts';
import { LEARNERS } from '../../shared/learners/registry.ts';
import { splitCohort } from '../data/cohorts.ts';
import { generated, oversampled, prepared, real, SMALL, shapeOf, type Table, WIDE } from '../data/tables.ts';
import { type Row, section } from '../harness/markdown.ts';
import { progress } from '../harness/processes.ts';
import { OURS, race, raceRows } from '../harness/race.ts';
import { type Options, type Suite, wanted } from '../harness/suite.ts';

interface Contest {
  learner: string;
  settings?: object;
  peers: string[];
}

const SAME_ROWS = 'Every side fits the same oversampled rows on one thread, and ours includes its binning.';

function tablesUpTo(tallRows: number): Table[] {
  return [SMALL, ...real('stroke-spd', 'infarction-wide'), generated(tallRows, 20), WIDE];
}

async function fitRows(contest: Contest, tables: Table[], options: Options): Promise<Row[]> {
  const { learner, settings = LEARNERS[learner].defaults, peers } = contest;
  const entries = [OURS, ...peers].map((library) => ({ library, task: 'fit', settings: { learner, settings } }));
  const rows: Row[] = [];
  for (const { name, load } of wanted(tables, options)) {
    progress(`${learner}, ${name}`);
    const arrays = oversampled(prepared(splitCohort(await load())));
    const judging = {
      quality: 'Held-out AUC',
      qualityOf: (scores: Float32Array) => auc(arrays.testOutcome, scores),
    };
    rows.push(...raceRows({ Table: name, Fitted: shapeOf(arrays) }, await race(entries, arrays, options), judging));
  }
  return rows;
}

export const forest: Suite = async (options) => {
  const contest = { learner: 'forest', settings: FULL_FOREST, peers: ['oneDAL', 'scikit-learn'] };
  const trees = options.quick ? 4 : 20;
  const inNode = { learner: 'forest', settings: { ...FULL_FOREST, trees }, peers: ['ml-random-forest'] };
  return section(
    'Forest fit',
    `${FULL_FOREST.trees} fully grown trees; ${trees} against ml-random-forest. ${SAME_ROWS}`,
    await fitRows(contest, tablesUpTo(15_000), options),
    await fitRows(inNode, [SMALL], options),
  );
};

const BOOSTER_PEERS = {
  xgboost: ['XGBoost', 'LightGBM'],
  lightgbm: ['LightGBM', 'XGBoost'],
  catboost: ['CatBoost'],
};

export const boosters: Suite = async (options) => {
  const sections: string[] = [];
  for (const [learner, peers] of Object.entries(BOOSTER_PEERS)) {
    const rows = await fitRows({ learner, peers }, tablesUpTo(30_000), options);
    const method = `The peers get our default trees, depth, penalties, sampling and number of bins. ${SAME_ROWS}`;
    sections.push(section(LEARNERS[learner].label, method, rows));
  }
  return sections.join('\n\n');
};

export const svm: Suite = async (options) => {
  const contest = { learner: 'svm', peers: ['oneDAL', 'scikit-learn', 'scikit-learn Nyström'] };
  const method = `Ours is a Nyström machine on averaged centres. oneDAL and scikit-learn fit the exact SVC, without
    probabilities; "Nyström" is \`Nystroem\` with as many centres, then \`LinearSVC\`. All have the same C and gamma.`;
  return section('SVM fit', method, await fitRows(contest, tablesUpTo(8000), options));
};
