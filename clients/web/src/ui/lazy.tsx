import type { ComponentType } from "preact";
import { useLoaded } from "./hooks";
import { NOT_LOADED, Problem } from "./sheet";

/** A component that is fetched when it is first shown, and so is no part of the first load. */
export function lazy<P extends object>(load: () => Promise<ComponentType<P>>) {
  let known: ComponentType<P> | undefined;
  return (props: P) => {
    const { value, error } = useLoaded(load);
    known ??= value;
    const Loaded = known;
    return Loaded ? <Loaded {...props} /> : <Problem text={error && NOT_LOADED} />;
  };
}
