import { useEffect, useState } from 'preact/hooks';

export interface Address {
  model: string;
  view: string;
}

function readAddress(): Address {
  return { model: new URLSearchParams(location.search).get('model') ?? '', view: location.hash.slice(1) };
}

/** The model and the view live in the address, so that a reload, a bookmark and Back all work. */
export function useAddress(): [Address, (change: Partial<Address>) => void] {
  const [address, setAddress] = useState(readAddress);

  useEffect(() => {
    const follow = (): void => setAddress(readAddress());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);

  function go(change: Partial<Address>): void {
    const next = { ...readAddress(), ...change };
    const query = next.model && `?${new URLSearchParams({ model: next.model })}`;
    history.replaceState(null, '', `${location.pathname}${query}#${next.view}`);
    setAddress(next);
  }

  return [address, go];
}
