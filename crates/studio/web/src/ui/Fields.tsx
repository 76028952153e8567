// A question's fields, as the engine describes them.

import { useId } from "preact/hooks";
import type { Field } from "rust";

import type { FormValues } from "../state/forms";
import { view } from "../state/view";
import { VERBATIM } from "./controls";

interface Props {
  fields: Field[];
  values: FormValues;
  onChange: (values: FormValues) => void;
  onFile?: (id: string, file?: File) => void;
}
interface InputProps {
  field: Field;
  id: string;
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** A text input, with a list of suggestions beside it. */
function Combobox({ field, id, label, value, onChange }: InputProps) {
  const suggestions = (field.offer && view.value?.suggestions[field.offer]) ?? [];
  return (
    <span class="combobox">
      <input
        id={id}
        aria-label={label}
        value={value}
        placeholder={field.usual}
        title={field.usual}
        required={field.required}
        {...VERBATIM}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {suggestions.length > 0 && (
        <select
          aria-label={`Choose: ${label}`}
          value={value}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          {suggestions.map(([name, note]) => (
            <option key={name} value={name}>
              {note ? `${name} (${note})` : name}
            </option>
          ))}
        </select>
      )}
    </span>
  );
}

/** The input for one value of a field: a drop-down, a combobox, or a key and its values. */
function ValueInput(props: InputProps) {
  const { field, id, label, value, onChange } = props;
  if (field.choices.length > 0) {
    return (
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="">{field.choices.includes(field.usual) ? field.usual : "as usual"}</option>
        {field.choices
          .filter((choice) => choice !== field.usual)
          .map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
      </select>
    );
  }
  if (!field.after_key) return <Combobox {...props} />;
  const [key = "", ...rest] = value.split("=");
  const join = (key: string, after: string) => onChange(after === "" ? key : `${key}=${after}`);
  const currentValue =
    field.offer && view.value?.suggestions[field.offer]?.find(([name]) => name === key)?.[1];
  return (
    <>
      <Combobox
        {...props}
        value={key}
        onChange={(typed) => {
          if (typed.includes("=")) onChange(typed);
          else join(typed, rest.join("="));
        }}
      />
      <input
        aria-label={`${label}: values`}
        placeholder={field.after_key}
        value={rest.join("=")}
        required={field.required}
        onInput={(event) => join(key, event.currentTarget.value)}
      />
      {currentValue && <span class="note">{currentValue}</span>}
    </>
  );
}

function FormField({ field, values, onChange, onFile }: Omit<Props, "fields"> & { field: Field }) {
  const [id, entered] = [useId(), values[field.id] ?? []];
  // A field that takes several values always ends with a blank input, for the next one.
  const withBlank = entered.at(-1) === "" ? entered : [...entered, ""];
  const inputs = field.many ? withBlank : [entered[0] ?? ""];
  const setValue = (at: number, value: string) => {
    const typed = inputs.with(at, value);
    const lastFilled = typed.findLastIndex((text) => text !== "");
    onChange({ ...values, [field.id]: typed.slice(0, lastFilled + 1) });
  };
  return (
    <div class={`field ${field.after_key ? "full-width" : ""}`}>
      <label for={`${id}-0`}>
        <b>{field.label}</b>
      </label>
      {field.is_file ? (
        <span class="row">
          {entered[0] ? (
            <>
              {entered[0]}{" "}
              <button type="button" onClick={() => onFile?.(field.id)}>
                Remove
              </button>
            </>
          ) : (
            <input
              id={`${id}-0`}
              type="file"
              onChange={(event) => onFile?.(field.id, event.currentTarget.files?.[0])}
            />
          )}
        </span>
      ) : (
        inputs.map((value, at) => (
          <span key={at} class="inputs">
            <ValueInput
              field={at > 0 ? { ...field, usual: "another" } : field}
              id={`${id}-${at}`}
              label={at > 0 ? `${field.label} ${at + 1}` : field.label}
              value={value}
              onChange={(typed) => setValue(at, typed)}
            />
          </span>
        ))
      )}
      <span class="note">{field.help}</span>
    </div>
  );
}

export function Fields({ fields, ...rest }: Props) {
  return (
    <div class="fields">
      {fields.map((field) => (
        <FormField key={field.id} field={field} {...rest} />
      ))}
    </div>
  );
}
