import { useState } from 'react';

/** The input covers the zone, so the browser itself takes a click, a key or a dropped file. */
export function DropZone({ label, hint, onFile }: { label: string; hint: string; onFile: (file: File) => void }) {
  const [isOver, setOver] = useState(false);
  return (
    <label className={isOver ? 'drop over' : 'drop'}>
      <strong>{label}</strong>
      <span className="quiet">{hint}</span>
      <input
        type="file"
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onChange={({ target }) => {
          const file = target.files?.[0];
          setOver(false);
          if (file) onFile(file);
          target.value = '';
        }}
      />
    </label>
  );
}

/** A bar that fills while a file is sent, and has no end while the server works on it. */
export const UploadProgress = ({ sent, working }: { sent: number; working: string }) => (
  <label className="field" role="status">
    <span>{sent < 1 ? `Uploading, ${Math.floor(100 * sent)}%` : working}</span>
    <progress value={sent < 1 ? sent : undefined} />
  </label>
);
