interface Props<T> {
  label: string;
  value: T;
  options: [value: T, label: string][];
  set(value: T): void;
}

export function Choice<T>({ label, value, options, set }: Props<T>) {
  const choose = (index: number) => {
    const option = options[index];
    if (option) set(option[0]);
  };
  return (
    <label class="field">
      {label}
      <select
        value={String(value)}
        onChange={({ currentTarget }) => choose(currentTarget.selectedIndex)}
      >
        {options.map(([each, text]) => (
          <option key={text} value={String(each)}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
