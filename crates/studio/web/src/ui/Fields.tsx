// A question's fields, as the engine describes them.

import { useId } from "preact/hooks";
import type { Asked, Field } from "rust";

import { view } from "../state/desk";

type Values = Asked["values"];

interface Props {
  fields: Field[];
  values: Values;
  onChange: (values: Values) => void;
  onFile?: (id: string, file?: File) => void;
}
interface BoxProps {
  field: Field;
  id: string;
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** Text, with a list to choose from beside it. */
function Offered({ field, id, label, value, onChange }: BoxProps) {
  const offers = (field.offer && view.value?.offers[field.offer]) ?? [];
  return (
    <span class="offered">
      <input
        id={id}
        aria-label={label}
        value={value}
        placeholder={field.usual}
        title={field.usual}
        required={field.required}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {offers.length > 0 && (
        <select
          aria-label={`Choose: ${label}`}
          value={value}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          {offers.map(([name, note]) => (
            <option key={name} value={name}>
              {note ? `${name} (${note})` : name}
            </option>
          ))}
        </select>
      )}
    </span>
  );
}

function Box(props: BoxProps) {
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
  if (!field.after_key) return <Offered {...props} />;
  const [key = "", ...rest] = value.split("=");
  const join = (key: string, after: string) => onChange(after === "" ? key : `${key}=${after}`);
  const now = field.offer && view.value?.offers[field.offer]?.find(([name]) => name === key)?.[1];
  return (
    <>
      <Offered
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
      {now && <span class="note">{now}</span>}
    </>
  );
}

function OneField({ field, values, onChange, onFile }: Omit<Props, "fields"> & { field: Field }) {
  const [id, given] = [useId(), values[field.id] ?? []];
  // A field that takes several always has a blank one to fill next.
  const boxes = field.many ? (given.at(-1) === "" ? given : [...given, ""]) : [given[0] ?? ""];
  const put = (at: number, value: string) => {
    const typed = boxes.with(at, value);
    onChange({
      ...values,
      [field.id]: typed.slice(0, typed.findLastIndex((box) => box !== "") + 1),
    });
  };
  return (
    <div class={`field ${field.after_key ? "double" : ""}`}>
      <label for={`${id}-0`}>
        <b>{field.label}</b>
      </label>
      {field.is_file ? (
        <span class="row">
          {given[0] ? (
            <>
              {given[0]}{" "}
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
        boxes.map((value, at) => (
          <span key={at} class="boxes">
            <Box
              field={at > 0 ? { ...field, usual: "another" } : field}
              id={`${id}-${at}`}
              label={at > 0 ? `${field.label} ${at + 1}` : field.label}
              value={value}
              onChange={(typed) => put(at, typed)}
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
        <OneField key={field.id} field={field} {...rest} />
      ))}
    </div>
  );
}
