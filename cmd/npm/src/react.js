// buddy-avatar/react: the element as a component, for React 18 and later.
/** @import {BuddyProps} from "../static/react" */
/** @import {BuddyAvatar} from "../../internal/widget/widget" */
import { createElement, forwardRef, useEffect, useImperativeHandle, useRef, useState, useSyncExternalStore } from "react";
import { shell } from "#shell";
import { ATTRIBUTES } from "../../internal/widget/script/options.js";
import "./index.js";

const never = () => () => {};

export const Buddy = forwardRef(function Buddy(/** @type {BuddyProps} */ { audio, className, keepBody, onShow, onEnd, onError, ...props }, ref) {
  /** @type {Record<string, any>} */
  const attributes = { ...props, class: className, "keep-body": keepBody };
  for (const name of ATTRIBUTES) { // as text, which every version of React and the server write alike
    const value = attributes[name];
    attributes[name] = (value ?? false) === false ? undefined : value === true ? "" : `${value}`;
  }

  const element = useRef(/** @type {BuddyAvatar | null} */ (null));
  /** @type {[EventListenerObject & Record<string, any>, unknown]} */
  const [listener] = useState(() => ({ handleEvent(/** @type {Event} */ event) { Reflect.get(this, event.type)?.(event); } }));
  useImperativeHandle(ref, () => /** @type {BuddyAvatar} */ (element.current), []);
  // This runs as early as a layout effect, of which React 18 would warn on a server.
  useImperativeHandle(useRef(null), () => {
    for (const type of ["show", "end", "error"]) element.current?.addEventListener(type, listener);
    Object.assign(listener, { show: onShow, end: onEnd, error: onError });
    return null;
  });
  useEffect(() => { if (element.current) element.current.audio = audio ?? null; }, [audio]);

  // The browser takes the server's markup out of the element, so React must not look for it there.
  const isFromServer = useSyncExternalStore(never, () => false, () => true);
  const markup = isFromServer ? { __html: typeof window === "undefined" ? shell(attributes) : "" } : undefined;
  return createElement("buddy-avatar", { ...attributes, ref: element, dangerouslySetInnerHTML: markup, suppressHydrationWarning: true });
});
