import { logit } from '../../core/numbers.ts';
import { combine } from '../../ensemble/combine.ts';
import { risksOf } from '../../ensemble/ensemble.ts';
import { trainMember } from '../../ensemble/member.ts';
import { xgboostStyle } from '../../learners/boosters.ts';
import { forest } from '../../learners/forest.ts';
import { svm } from '../../learners/kernel-machines.ts';
import type { Learner } from '../../learners/learner.ts';
import { logistic } from '../../learners/logistic.ts';
import { LIBRARY_FOREST, LIBRARY_LOGISTIC, LIBRARY_SVM, LIBRARY_XGBOOST } from './library-defaults.ts';
import { imputedOneHot } from './plain-table.ts';
import { LEAK_FREE } from './protocols.ts';
import { type Answer, type Bench, plain, type Study } from './study.ts';

/** With no path to walk, so that the settings stand as given. */
const MEMBERS: Record<string, Learner> = {
  forest: { ...forest, path: undefined, defaults: LIBRARY_FOREST },
  xgboost: { ...xgboostStyle, path: undefined, defaults: LIBRARY_XGBOOST },
  svm: { ...svm, path: undefined, defaults: LIBRARY_SVM },
};

function stackAndVote({ train, asked, randomFor }: Bench): Answer {
  const members = Object.entries(MEMBERS).map(([name, learner]) => {
    const plan = { learner, columns: [...train.columns.keys()], resampled: false, gridSearch: false };
    return { name, ...trainMember(train, plan, randomFor('inner folds').seed(), randomFor(name)) };
  });
  // The sensitivity sets only the threshold that `train` would use. The paper's is 0.5.
  const { ensemble } = combine(train, members, { voting: 'soft', sensitivity: 0.5, offset: 0 });
  return { scores: risksOf(ensemble, asked).map((risk) => logit(risk)) };
}

export const hybridEnsemble: Study = {
  title: 'Boosting stroke prediction with ensemble learning on imbalanced healthcare data',
  citation:
    'Labaybi, Bennani Taj, El Fahssi, El Garouani, Lamrini and El Far, IJEECS 38(2), 2025, doi:10.11591/ijeecs.v38.i2.pp1137-1148',
  own: 'hybrid',
  tabulate: imputedOneHot,
  protocols: [
    {
      name: 'reproduced',
      beforeSplit: 'preparing and oversampling',
      resampler: 'copy',
      testedFolds: 1,
      description:
        'Rows of the rarer class are copied until the classes are even, and then the table is split 80/20. The paper does not describe this. It is the protocol that we found to come close to its table.',
    },
    {
      name: 'asDescribed',
      beforeSplit: 'preparing',
      resampler: 'smote',
      testedFolds: 1,
      description:
        'The order that the paper gives: the whole table is imputed and scaled, split 80/20, and only the training part is balanced with SMOTE.',
    },
    LEAK_FREE,
  ],
  cause:
    'When rows are copied before the split, nearly every event in the test part is also in the training part. The paper’s text has no such step, and we cannot know what its authors ran.',
  methods: {
    hybrid: { label: 'Hybrid', published: { SPD: [0.997, 0.995, 1, 0.997, 0.997] }, run: stackAndVote },
    forest: {
      label: 'Forest',
      published: { SPD: [0.989, 0.978, 1, 0.989, 0.988] },
      run: plain(forest, LIBRARY_FOREST),
    },
    xgboost: {
      label: 'XGBoost-style',
      published: { SPD: [0.968, 0.94, 1, 0.969, 0.967] },
      run: plain(xgboostStyle, LIBRARY_XGBOOST),
    },
    svm: { label: 'SVM', published: { SPD: [0.897, 0.864, 0.948, 0.904, 0.896] }, run: plain(svm, LIBRARY_SVM) },
    logistic: {
      label: 'Logistic regression',
      published: { SPD: [0.762, 0.753, 0.794, 0.773, 0.761] },
      run: plain(logistic, LIBRARY_LOGISTIC),
    },
  },
  choices: [
    [
      'Imputation',
      'A missing number gets the mean of five neighbours. A missing category, which includes an unknown smoking status, gets the level whose forest of 50 trees is surest. The outcome is not used.',
    ],
    [
      'Learners',
      'No settings are given, so they are the defaults of scikit-learn and XGBoost: 100 full trees; 100 boosted trees of depth 6 at a rate of 0.3; C = 1.',
    ],
    [
      'Our learners',
      'The booster follows the published algorithm and is not the library. The SVM has the squared hinge loss and 256 centres in place of support vectors.',
    ],
    [
      'Stack and vote',
      'A logistic stacker with non-negative weights learns from five inner folds of the oversampled rows. In the soft vote that follows, the stack has the larger share.',
    ],
    [
      'AUC',
      'Ours come from the scores. Each published AUC is within 0.001 of its accuracy, as it would be if it came from yes/no answers on even classes, so the two may not be comparable.',
    ],
  ],
};
