export const sheet = new CSSStyleSheet();
sheet.replaceSync(`
buddy-avatar, .buddy-palette, [data-buddy-tinted] { color-scheme: light }
[data-ds-dark-theme] :is(buddy-avatar, .buddy-palette, [data-buddy-tinted]) { color-scheme: dark }

/* The avatar is centred where the dot was. */
[role=treeitem] > [data-buddy-slot] { width: auto; height: 24px; gap: 2px; margin-left: -4px }
[role=treeitem] > :is(buddy-avatar, .buddy-placeholder) { margin: 0 4px 0 -4px }
.buddy-placeholder { flex: none; width: 24px }
[data-buddy-slot]:not([data-buddy-keeps-dot]) > :is([data-state], [data-state] ~ [class*=_visuallyHidden]) { display: none }

/* A mark in the avatar's corner. DSH hears of a change a moment before buddy does, so its dot waits. */
[data-buddy-keeps-dot] { position: relative }
[data-buddy-keeps-dot] > [data-state] { position: absolute; top: -1px; left: 16px; animation: buddy-wait 1s }
@keyframes buddy-wait { from, to { visibility: hidden } }
[data-buddy-unread] :is(buddy-avatar, .buddy-placeholder) {
  background: radial-gradient(closest-side, var(--dsw-alias-state-success-primary, #22c55e) 85%, #0000) 100% 0 / 7px 7px no-repeat;
}

[role=treeitem] > [data-buddy-tinted] { color: var(--buddy-tint) }
[data-buddy-hidden] { display: none !important }

.buddy-icon { fill: none; stroke: currentcolor; stroke-width: 1.3; stroke-linejoin: round }
.buddy-filter {
  display: grid; flex: none; place-items: center; width: 28px; height: 28px; margin-left: auto; padding: 0;
  border: 0; border-radius: 50%; background: none; color: var(--dsw-alias-label-secondary); cursor: pointer;
}
.buddy-filter:hover { background: var(--dsw-alias-interactive-bg-hover) }
.buddy-filter[aria-pressed=true] { color: var(--dsw-alias-state-business-primary) }
.buddy-filter[aria-pressed=true] .buddy-icon { fill: currentcolor }
.buddy-filter + [class*=_searchSlot] { margin-left: 0 }
.buddy-filter:has(+ [class*=_searchSlotExpanded]) { display: none }`);
