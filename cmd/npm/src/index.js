// buddy-avatar: the element, with the engine for its frames.
import { BuddyAvatar, define } from "../../internal/widget/script/element.js";
import { EnginePlayer } from "./player.js";

define(EnginePlayer);

export { BuddyAvatar };
