export const sheet = new CSSStyleSheet();
sheet.replaceSync(`
buddy-avatar, .buddy-palette, [data-buddy-tinted] { color-scheme: light }
[data-ds-dark-theme] :is(buddy-avatar, .buddy-palette, [data-buddy-tinted]) { color-scheme: dark }

/* The avatar is centred where the dot was. */
[role=treeitem] > [data-buddy-slot] { width: auto; height: 24px; gap: 2px; margin-left: -4px }
[role=treeitem] > :is(buddy-avatar, .buddy-stand-in) { margin: 0 4px 0 -4px }
.buddy-stand-in { flex: none; width: 24px }
[data-buddy-slot] > [data-state], [data-buddy-slot] > [data-state] ~ [class*=_visuallyHidden] { display: none }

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
