import { catboostStyle, lightgbmStyle, xgboostStyle } from '../../learners/boosters.ts';
import { decisionTree } from '../../learners/forest.ts';
import { svm } from '../../learners/kernel-machines.ts';
import { naiveBayes } from '../../learners/naive-bayes.ts';
import { network } from '../../learners/network.ts';
import { FITNESS_TREES, selectedForest, trueNeighbours, tunedBooster, tunedForest } from './bpso-forest-methods.ts';
import {
  LIBRARY_CATBOOST,
  LIBRARY_LIGHTGBM,
  LIBRARY_NAIVE_BAYES,
  LIBRARY_NETWORK,
  LIBRARY_SVM,
  LIBRARY_TREE,
  LIBRARY_XGBOOST,
} from './library-defaults.ts';
import { integerCodes } from './plain-table.ts';
import { FOLDS, LEAK_FREE } from './protocols.ts';
import { plain, type Study } from './study.ts';

const KEPT_ON_SPD = ['gender', 'age', 'work_type', 'Residence_type', 'avg_glucose_level', 'bmi', 'smoking_status'];

export const bpsoForest: Study = {
  title: 'Combination of binary particle swarm optimization and random forest for stroke disease prediction',
  citation: 'Sutikno, Rismiyati, Khadijah and Karim, IJ-AI 15(3), 2026, doi:10.11591/ijai.v15.i3.pp2290-2299',
  own: 'bpso-forest',
  tabulate: integerCodes,
  protocols: [
    {
      name: 'reproduced',
      beforeSplit: 'preparing and oversampling',
      resampler: 'smote',
      testedFolds: FOLDS,
      description:
        'The order that the paper gives: the whole table is imputed, scaled and balanced with SMOTE, and then split into five folds.',
    },
    LEAK_FREE,
  ],
  cause:
    'When SMOTE comes before the split, most events in a test fold are synthetic, and lie between patients whom the model was trained on. Recognising those is far easier than recognising a new patient.',
  publishedColumns: { SPD: KEPT_ON_SPD, BSD: [...KEPT_ON_SPD, 'ever_married'] },
  methods: {
    'bpso-forest': {
      label: 'BPSO + forest',
      published: { SPD: [0.9613, 0.9548, 0.9683, 0.9615], BSD: [0.9607, 0.9538, 0.9683, 0.961] },
      run: selectedForest('bpso'),
    },
    forest: {
      label: 'Forest',
      published: { SPD: [0.9605, 0.9538, 0.9679, 0.9607], BSD: [0.9606, 0.9553, 0.9664, 0.9608] },
      run: tunedForest,
    },
    xgboost: {
      label: 'XGBoost-style',
      published: { SPD: [0.9074, 0.9218, 0.8903, 0.9057], BSD: [0.918, 0.9247, 0.9102, 0.9174] },
      run: tunedBooster(xgboostStyle, LIBRARY_XGBOOST),
    },
    lightgbm: {
      label: 'LightGBM-style',
      published: { SPD: [0.9212, 0.9456, 0.894, 0.919], BSD: [0.9275, 0.9443, 0.9087, 0.9262] },
      run: tunedBooster(lightgbmStyle, LIBRARY_LIGHTGBM),
    },
    catboost: {
      label: 'CatBoost-style',
      published: { SPD: [0.8582, 0.8677, 0.8454, 0.8564], BSD: [0.8679, 0.8757, 0.8578, 0.8666] },
      run: tunedBooster(catboostStyle, LIBRARY_CATBOOST),
    },
    'boruta-forest': {
      label: 'Boruta + forest',
      published: { SPD: [0.9305, 0.9295, 0.9319, 0.9306], BSD: [0.9308, 0.928, 0.9341, 0.931] },
      run: selectedForest('boruta'),
    },
    'mutual-information-forest': {
      label: 'Mutual information + forest',
      published: { SPD: [0.9566, 0.9593, 0.9537, 0.9563], BSD: [0.9614, 0.9535, 0.9702, 0.9618] },
      run: selectedForest('mutual-information'),
    },
    'genetic-forest': {
      label: 'Genetic + forest',
      published: { SPD: [0.9587, 0.9522, 0.966, 0.959], BSD: [0.96, 0.9541, 0.9666, 0.9603] },
      run: selectedForest('genetic'),
    },
    svm: {
      label: 'SVM',
      published: { SPD: [0.8329, 0.8116, 0.867, 0.8384], BSD: [0.8412, 0.8174, 0.8793, 0.8471] },
      run: plain(svm, LIBRARY_SVM),
    },
    tree: {
      label: 'Decision tree',
      published: { SPD: [0.9251, 0.9148, 0.9376, 0.926], BSD: [0.9253, 0.9144, 0.9387, 0.9263] },
      run: plain(decisionTree, LIBRARY_TREE),
    },
    knn: {
      label: 'Nearest neighbours',
      published: { SPD: [0.913, 0.8562, 0.993, 0.9195], BSD: [0.9186, 0.8631, 0.9951, 0.9244] },
      run: trueNeighbours,
    },
    'naive-bayes': {
      label: 'Naive Bayes',
      published: { SPD: [0.743, 0.7503, 0.7282, 0.739], BSD: [0.7242, 0.7439, 0.6841, 0.7126] },
      run: plain(naiveBayes, LIBRARY_NAIVE_BAYES),
    },
    cnn: {
      label: 'Convolutional network',
      published: { SPD: [0.8613, 0.8259, 0.9164, 0.8686], BSD: [0.8731, 0.8394, 0.9233, 0.8793] },
      run: plain(network, LIBRARY_NETWORK),
    },
  },
  choices: [
    [
      'SMOTE',
      'The text interpolates between two random events. We take one of the five nearest events as the second, which is the usual SMOTE and fits the published pattern better: recall above precision, and a neighbours’ recall near 1.',
    ],
    [
      'Codes',
      'Levels are numbered in alphabetical order. A missing value, which includes an unknown smoking status, gets the mean of its column.',
    ],
    [
      'Swarm',
      'The paper gives 12 particles and 50 iterations, but no constants. We use no inertia, both accelerations at 2 and a clamp of 4. One particle starts with every column.',
    ],
    [
      'Fitness',
      `The error is the out-of-bag error of ${FITNESS_TREES} trees on the fold’s oversampled training rows. Each fold selects its own columns.`,
    ],
    [
      'Rival selectors',
      'Mutual information is counted on binned values, and the fitness picks among its ten shares. Boruta runs up to 50 rounds of shallow forests on at most 3,000 rows. The genetic algorithm has tournaments of three and uniform crossover, and keeps its best mask.',
    ],
    [
      'Grids',
      'The paper’s grids are walked one axis at a time, by accuracy on a fifth of the training rows. The forest is tuned once in a fold, on all columns, and the four selectors’ forests share those settings.',
    ],
    [
      'Boosters',
      'Ours follow the published algorithms and are not the libraries. Outside the grid they take the libraries’ defaults: learning rates of 0.3 (XGBoost), 0.1 (LightGBM) and 0.03 (CatBoost).',
    ],
    [
      'Other learners',
      'scikit-learn’s defaults: a full tree, five neighbours, and an RBF SVM with C = 1. Our SVM has the squared hinge loss and 256 centres in place of support vectors.',
    ],
    [
      'Network',
      'The layers are not given. Ours has 16 filters of width 3 and 32 hidden units, trained by Adam on 5,000 batches of 32.',
    ],
  ],
};
