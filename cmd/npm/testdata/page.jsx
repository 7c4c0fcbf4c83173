// The page of both apps. The tests wait for what it notes in window.
"use client";
import { Buddy } from "buddy-avatar/react";
import { renderSVG } from "buddy-avatar/render";
import { useEffect, useState } from "react";

export default function Page() {
  const [state, setState] = useState("working");
  useEffect(() => {
    window.setState = setState;
    renderSVG({ state: "done", seed: "agent-7" }).then((svg) => { window.rendered = svg; });
  }, []);
  return (
    <main>
      <p>
        <Buddy state={state} seed="agent-7" size={160} gaze="pointer" onShow={() => { window.shown = true; }} /> Text after it.
      </p>
      <p><Buddy state="done" size={24} color="var(--brand, teal)" keepBody /> <Buddy state="thinking" style={{ width: 100 }} /> More text.</p>
      <p>Text below.</p>
    </main>
  );
}
