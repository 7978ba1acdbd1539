import type { FunctionComponent, VNode } from 'preact';
import type { Overview } from '../shown.ts';
import { CheckView } from './files/check-view.tsx';
import { ScoreView } from './files/score-view.tsx';
import { PatientView } from './patient/patient-view.tsx';
import type { Pinned } from './requests.ts';
import { TrainView } from './train/train-view.tsx';
import { VersionsView } from './versions/versions-view.tsx';

export interface ViewProps {
  overview: Overview;
  onModel(name: string): void;
}

interface View {
  id: string;
  title: string;
  needsStore?: boolean;
  Content: FunctionComponent<ViewProps>;
}

/** A view of the served version, which says what to do while there is none. */
function ofServed(Content: FunctionComponent<Pinned & ViewProps>): FunctionComponent<ViewProps> {
  return (props) => {
    const { name, served, versions } = props.overview;
    if (served) {
      return (
        <>
          <p class="quiet">{served.about}</p>
          <Content key={name} name={name} version={served.version} {...props} />
        </>
      );
    }
    return (
      <p>
        No model is served yet.{' '}
        {versions.length > 0 ? <a href="#versions">Choose a version</a> : <a href="#train">Train one</a>} first.
      </p>
    );
  };
}

const VIEWS: View[] = [
  { id: 'train', title: 'Train', needsStore: true, Content: TrainView },
  {
    id: 'versions',
    title: 'Versions',
    needsStore: true,
    Content: ({ overview }) => <VersionsView key={overview.name} overview={overview} />,
  },
  { id: 'patient', title: 'One patient', Content: ofServed(PatientView) },
  { id: 'score', title: 'Score a file', Content: ofServed(ScoreView) },
  { id: 'check', title: 'Check a model', Content: ofServed(CheckView) },
];

export function viewsOf({ source }: Overview): View[] {
  return VIEWS.filter(({ needsStore }) => !needsStore || source !== 'file');
}

export function firstView({ served, versions }: Overview): string {
  if (served) return 'patient';
  return versions.length > 0 ? 'versions' : 'train';
}

/** The other views are hidden and not removed, so that their files, forms and results stay. */
export function Views({ current, ...props }: ViewProps & { current?: string }): VNode {
  return (
    <>
      {viewsOf(props.overview).map(({ id, title, Content }) => (
        <section key={id} class="stack" aria-label={title} hidden={id !== current}>
          <h2>{title}</h2>
          <Content {...props} />
        </section>
      ))}
    </>
  );
}
