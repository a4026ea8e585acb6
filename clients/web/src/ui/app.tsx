/** Chooses the screen that the address asks for. */

import { useState } from "preact/hooks";
import { Gate } from "../account/gate";
import { accountChanged } from "../net/account";
import { FILE_LINK, readRoute } from "../route";
import { useLoaded, useSignal, useWindowEvent } from "./hooks";
import { Join } from "./join";
import { Lobby } from "./lobby";
import { ReplayPage, useDroppedFile } from "./open-replay";
import { Play, Watch } from "./play";
import { DeadEnd, NOT_LOADED, Sheet } from "./sheet";

export function App() {
  useSignal(accountChanged);
  return (
    <Gate>
      <Screen />
    </Gate>
  );
}

function Screen() {
  const [hash, setHash] = useState(location.hash);
  useWindowEvent("hashchange", () => setHash(location.hash));

  const route = readRoute(hash);
  // Each opening is counted, so that a file that has been written again is read again.
  const [{ file, opening }, setChosen] = useState<{ file?: File; opening: number }>({ opening: 0 });
  const open = (file: File) => {
    setChosen({ file, opening: opening + 1 });
    location.assign(FILE_LINK);
  };
  useDroppedFile(route.page === "lobby" || route.page === "file" ? open : null);

  switch (route.page) {
    case "lobby":
      return <Lobby section={route.section} onFile={open} />;
    case "file":
      return <ReplayPage key={opening} file={file} onFile={open} />;
    case "designer":
      return <LazyDesigner />;
    case "join":
      return <Join key={hash} match={route.match} invite={route.invite} />;
    case "play":
      return <Play key={`${route.match}/${route.seat}`} {...route} />;
    case "watch":
      return <Watch key={hash} match={route.match} shared={route.key} />;
    case "unknown":
      return <DeadEnd text="That link is incomplete. Ask for it again, and copy all of it." />;
  }
}

function LazyDesigner() {
  const { value: screen, error } = useLoaded(() => import("../workshop/designer-page"));
  if (error) return <DeadEnd text={NOT_LOADED} />;
  return screen ? (
    <screen.DesignerPage />
  ) : (
    <Sheet>
      <p role="status">Opening the workshop…</p>
    </Sheet>
  );
}
