import type { Choices } from '../shown.ts';

/** The synthetic table, as the page offers it. It has a model of its own, so that it never stands in for a real one. */
export const SAMPLE: { file: string; name: string; choices: Choices } = {
  file: 'sample.csv',
  name: 'sample',
  choices: {
    outcome: { meaning: 'a stroke, in synthetic patients' },
    columns: {
      gender: { label: 'Gender' },
      age: { label: 'Age', unit: 'years' },
      hypertension: { label: 'Hypertension' },
      heart_disease: { label: 'Heart disease' },
      ever_married: { label: 'Ever married' },
      work_type: { label: 'Work' },
      Residence_type: { label: 'Residence' },
      avg_glucose_level: { label: 'Mean glucose', unit: 'mg/dL' },
      bmi: { label: 'Body mass index', unit: 'kg/m²' },
      smoking_status: { label: 'Smoking' },
    },
  },
};
