import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

interface FileDropProps {
  label: string;
  /** The file in use, beside which the zone shrinks to one line. */
  file?: File;
  onFile(file: File): void;
  children?: ComponentChildren;
}

/** While it is in view it takes a file dropped anywhere on the page, so a near miss does no harm. */
export function FileDrop({ label, file, onFile, children }: FileDropProps): VNode {
  const zone = useRef<HTMLDivElement>(null);
  const [isOver, setOver] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const listen = (type: 'dragover' | 'dragleave' | 'drop', hear: (data: DataTransfer) => void): void =>
      document.addEventListener(
        type,
        ({ dataTransfer }) => {
          if (zone.current?.offsetParent && dataTransfer?.types.includes('Files')) hear(dataTransfer);
        },
        { signal: listening.signal },
      );
    listen('dragover', () => setOver(true));
    listen('dragleave', () => setOver(false));
    listen('drop', ({ files }) => {
      setOver(false);
      onFile(files[0]);
    });
    return () => listening.abort();
  }, [onFile]);

  function choose(picker: HTMLInputElement): void {
    const chosen = picker.files?.[0];
    // Otherwise the same file, once mended, could not be chosen again.
    picker.value = '';
    if (chosen) onFile(chosen);
  }

  return (
    <div ref={zone} class={`drop${file ? ' filled' : ''}${isOver ? ' over' : ''}`}>
      <p>{file ? <strong>{file.name}</strong> : label}</p>
      <div class="actions">
        <label class="button plain">
          {file ? 'Choose another file' : 'Choose a file'}
          <input type="file" class="unseen" onChange={(event) => choose(event.currentTarget)} />
        </label>
        {children}
      </div>
    </div>
  );
}
