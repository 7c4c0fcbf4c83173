// widget.js: the element, with sprites for its frames.
import { BuddyAvatar, define } from "./element.js";
import { SpritePlayer } from "./sprites.js";

define(SpritePlayer);

export { BuddyAvatar };
