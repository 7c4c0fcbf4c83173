import { renderSVG } from "buddy-avatar/render";

export const dynamic = "force-dynamic";
export const GET = async () => new Response(await renderSVG({ state: "done", seed: "agent-7" }));
