import type { ReactNode } from 'react';

export const Field = ({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) => (
  <label className="field">
    <span>{label}</span>
    {children}
    {hint && <small className="quiet">{hint}</small>}
  </label>
);

interface ChoiceProps {
  label: string;
  value: string;
  /** Each value with its text. */
  options: readonly (readonly [string, string])[];
  onChange: (value: string) => void;
}

export const Choice = ({ label, value, options, onChange }: ChoiceProps) => (
  <Field label={label}>
    <select value={value} onChange={(event) => onChange(event.target.value)}>
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  </Field>
);

export const Check = ({ label, name, checked }: { label: string; name: string; checked?: boolean }) => (
  <label className="check">
    <input type="checkbox" name={name} defaultChecked={checked} /> {label}
  </label>
);
