// Groups the parts of a review into passages, each of which may be one finding.

import { isAllClear } from "../all-clear.ts";
import type { Part } from "./parts.ts";
import { type Standing, standingUnder } from "./titles.ts";

/** What the titles above a passage say of it. */
interface Setting {
  file: string | null;
  standing: Standing;
  /** It is folded away in `<details>` that cite no line. */
  folded: boolean;
}

export interface Passage extends Setting {
  parts: [Part, ...Part[]];
}

/** What the parts on one level have in common. */
interface Siblings {
  /** More than one of them could be a finding by itself. */
  several: boolean;
  /** They are the fields of findings, as "- File: …" shows. */
  fields: boolean;
}

// A wrong cut is safe: the place alone is on the anchor and the words alone have no line, and the
// rule leaves both open. A wrong join is not, so a part joins a passage only for a reason.

export function passagesOf(parts: readonly Part[]): Passage[] {
  return split(parts, { file: null, standing: "plain", folded: false });
}

function split(parts: readonly Part[], above: Setting, title?: Part): Passage[] {
  const setting = { ...above };
  const siblings = {
    several:
      parts.filter((part) => standsAlone(part) && !(part.label && title?.numbered)).length > 1,
    fields: parts.some(({ pointer, label }) => pointer && label !== null),
  };
  // "Review" and "Timeouts" are topics, whose words belong to no one finding.
  const states = title && (title.cites || title.numbered || (title.words > 1 && title.depth !== 1));
  let open: Passage | null = states ? { ...setting, parts: [title] } : null;
  const passages = title ? [open ?? { ...setting, parts: [title] }] : [];
  let first = true;
  for (const [at, part] of parts.entries()) {
    const named = standingUnder(part.label ?? (part.cites ? "" : part.said));
    const bare = part.kind === "paragraph" && part.to - part.from === 1 && !part.cites;
    const asTitle =
      bare && (part.label === null ? part.titled || named !== null : part.words === 0);
    // Within a finding, "Summary:" is one of its fields.
    const field =
      part.label !== null &&
      open !== null &&
      (isFirm(open) || (part.label === "summary" && open.parts[0].titled));
    const closes = named !== null && named !== "plain" && !field;
    if (part.pointer && part.file !== null && (part.label !== null || !part.cites)) {
      setting.file = part.file;
      if (open && !cites(open)) open.file = part.file;
    }
    if (open && !closes && joins(open, part, siblings, parts[at + 1])) {
      open.parts.push(part);
      continue;
    }
    open = null;
    if (part.kind === "rule") continue;
    // A title clears the list or the paragraph under it, and not whatever follows that.
    const inList = part.kind === parts[at - 1]?.kind && part.kind !== "paragraph";
    if (setting.standing === "cleared" && !first && !inList && part.depth === undefined)
      setting.standing = "account";
    first = asTitle;
    if (asTitle && !part.pointer) setting.standing = named ?? "plain";

    const [lead, ...rest] = part.kind === "item" ? part.children : [part, ...part.children];
    if (lead && (part.depth !== undefined || (!lead.cites && isGroup(lead, rest)))) {
      passages.push(...split(rest, under(lead, part, setting), lead));
    } else {
      open = { ...setting, standing: named ?? setting.standing, parts: [part] };
      // "Good: …" is a label of the passage's own, and only a title sets one aside.
      if (named === "cleared" && !asTitle) open.standing = "account";
      passages.push(open);
      if (closes || (part.pointer && !part.cites && part.label === null)) open = null;
    }
  }
  return passages;
}

/** An item that only names the file or the kind of the items in it: "- **Critical**". */
function isGroup(lead: Part, rest: readonly Part[]): boolean {
  const named = standingUnder(lead.said) !== null || lead.pointer;
  return rest.some(standsAlone) && (named || (lead.words < 3 && rest.every(standsAlone)));
}

function under(title: Part, whole: Part, { file, standing, folded }: Setting): Setting {
  const inherited =
    standing === "cleared" || (title.pointer && standing === "account") ? "account" : "topic";
  return {
    file: title.file ?? file,
    standing: (title.cites ? null : standingUnder(title.said)) ?? inherited,
    folded: folded || (whole.kind === "details" && !within(whole).some((part) => part.cites)),
  };
}

export function within(part: Part): Part[] {
  return part.depth === undefined ? [part] : [part, ...part.children.flatMap(within)];
}

/** Whether a part has the form of a whole finding: set apart, with a line and words of its own. */
function standsAlone(part: Part): boolean {
  if (part.depth !== undefined) {
    const worded = part.cites && within(part).some(({ words }) => words > 0);
    return worded || part.children.some(standsAlone);
  }
  const apart = part.kind !== "paragraph" || part.titled || part.placeFirst || part.numbered;
  return apart && part.cites && !part.pointer;
}

function cites({ parts }: Passage): boolean {
  return parts.flatMap((part, at) => (at === 0 ? part : within(part))).some((part) => part.cites);
}

/** Whether a passage is surely one finding, so that the lines it goes on to cite are evidence. */
function isFirm({ parts }: Passage): boolean {
  const [lead] = parts;
  if (lead.kind === "item" || lead.kind === "row") return false;
  return (lead.titled && (lead.numbered || lead.cites)) || parts.some(({ pointer }) => pointer);
}

function joins(open: Passage, part: Part, siblings: Siblings, next?: Part): boolean {
  const { parts } = open;
  const [lead] = parts;
  const [located, firm] = [cites(open), isFirm(open)];
  if (part.kind === "code") return true;
  if (part.kind === "rule") return lead.kind === "details" && !located;
  if (part.depth !== undefined) {
    if (standsAlone(part) || (part.pointer && !part.cites)) return false;
    const placed = within(part).some((each) => each.cites && each.pointer);
    if (part.kind === "details") return located || (placed && part.words < 3);
    return lead.kind === "section" && !part.numbered && (located ? firm && !placed : lead.numbered);
  }
  // A second "File:" opens the next finding.
  if (part.label !== null && parts.some(({ label }) => label === part.label)) return false;
  if (part.pointer) {
    if (!part.cites && part.label === null) return !located && lead.titled && lead.words > 2;
    if (!located)
      return (
        siblings.fields || (part.kind !== "row" && (part.kind !== "item" || lead.kind !== "item"))
      );
    const leadsWords = next !== undefined && next.depth === undefined && !next.numbered;
    return part.label === null && (part.kind === "item" ? lead.kind !== "item" : !leadsWords);
  }
  if (isAllClear(part.said)) return false;
  // A heading with a number or a line is one finding's, unless a list of findings follows it.
  if (lead.depth !== undefined && (lead.cites || lead.numbered)) {
    const listed = siblings.several && standsAlone(part) && part.label === null;
    return !(listed && (part.numbered || !located));
  }
  const state = { ...siblings, located, firm };
  return part.kind === "paragraph"
    ? takesParagraph(parts, part, state)
    : takesItem(parts, part, state);
}

interface State extends Siblings {
  located: boolean;
  firm: boolean;
}

function introduces(parts: readonly Part[]): boolean {
  return /:\W{0,3}$/.test(parts.at(-1)?.said.trimEnd().slice(-4) ?? "");
}

function takesItem(
  parts: Passage["parts"],
  item: Part,
  { located, firm, several, fields }: State,
): boolean {
  const [lead] = parts;
  const field = item.label !== null && !item.numbered && (fields || lead.numbered);
  if (lead.kind === item.kind)
    return field && !(several && item.cites) && (fields || item.kind === "item");
  if (!located) return field && (lead.titled || lead.label !== null || lead.numbered);
  if (lead.titled && (lead.cites || lead.numbered))
    return !(several && item.numbered && item.cites);
  return (firm || introduces(parts)) && !standsAlone(item);
}

function takesParagraph(
  parts: Passage["parts"],
  part: Part,
  { located, firm, several }: State,
): boolean {
  const [lead] = parts;
  const onlyTitle =
    lead.titled && parts.slice(1).every(({ kind }) => kind === "rule") && !lead.said.includes("\n");
  const waits = !located && (lead.titled || lead.label !== null || lead.numbered);
  if (part.indent > lead.indent && lead.kind === "paragraph") return true;
  if (part.numbered) return false;
  if (part.label !== null) return located ? firm || !part.cites : waits && !(several && part.cites);
  if (part.titled) {
    if (part.cites) return !located && lead.titled && !several;
    // Bots put a grade on a line of its own, before or after the title.
    const brief = parts.every(({ words, said }) => words < 5 && !said.endsWith("."));
    return (
      (brief || onlyTitle) && lead.kind !== "item" && !parts.slice(1).some(({ titled }) => titled)
    );
  }
  const next = located && several && part.placeFirst;
  if (introduces(parts)) return !next || parts.at(-1)?.words === 0;
  if (lead.kind === "item") return onlyTitle && lead.numbered && !(located && part.cites);
  return (
    (firm || parts.some(({ titled }) => titled)) && (!part.cites || !located || (firm && !next))
  );
}
