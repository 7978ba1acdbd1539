import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Overview } from '../shown.ts';
import { useAddress } from './hooks/use-address.ts';
import { useLive } from './hooks/use-live.ts';
import { Select } from './parts/controls.tsx';
import { Notice } from './parts/notices.tsx';
import { firstView, Views, viewsOf } from './views.tsx';

export function App(): VNode {
  const [address, go] = useAddress();
  const { answer: overview, trouble } = useLive<Overview>(`page/overview?model=${encodeURIComponent(address.model)}`);
  const views = overview ? viewsOf(overview) : [];
  const current = views.find(({ id }) => id === address.view);

  // The view is chosen once, so that it stays put when the first model arrives.
  useEffect(() => {
    if (overview && !current) go({ view: firstView(overview) });
    if (current) document.title = `${current.title} · strokecast`;
  }, [overview, current]);

  return (
    <>
      <header>
        <h1>strokecast</h1>
        <p class="quiet">A research tool, not a medical device</p>
        {overview && overview.names.length > 1 && (
          <div class="model-choice">
            <span aria-hidden="true">Model</span>
            <Select name="Model" options={overview.names} value={overview.name} onPick={(model) => go({ model })} />
          </div>
        )}
      </header>
      <nav aria-label="Tasks">
        {views.map(({ id, title }) => (
          <a key={id} href={`#${id}`} aria-current={id === current?.id ? 'page' : undefined}>
            {title}
          </a>
        ))}
      </nav>
      <main>
        <div role="status" class="banners">
          {trouble && (
            <Notice tone="warn" title="This page may be out of date">
              <p>{trouble.message} The page keeps trying.</p>
            </Notice>
          )}
          {overview?.mistake && <Notice tone="warn" title={overview.mistake} />}
        </div>
        {overview && <Views overview={overview} current={current?.id} onModel={(model) => go({ model })} />}
      </main>
      <footer class="quiet">
        Applications can call this server too: see <a href="openapi.json">openapi.json</a>.
      </footer>
    </>
  );
}
