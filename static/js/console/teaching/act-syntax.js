// Acts as text, for those who would rather type them: "inform#2 size=large; affirm".

const PART = /(?:[^;=]*=\s*"(?:[^"\\]|\\.)*"\s*(?=;|$))|[^;]+/gs;
const ACT = /^([^\s=#]+)(?:#(\d+))?(?:\s+([^=]+?))?\s*(?:=\s*(.*))?$/s;

const quoted = (value) => (/^$|^\s|\s$|[;"\0-\x1f]/.test(value) ? JSON.stringify(value) : value);

const writtenAct = ({ act, slot = null, value = null, item = null }) =>
  `${act}${item === null ? "" : `#${item}`}${slot === null ? "" : ` ${slot}`}${value === null ? "" : `=${quoted(value)}`}`;

export const written = (acts) => acts.map(writtenAct).join("; ");

/** A bare "city=Boston" informs, unless what stands before the sign is one of `names`, as in "refer=all". */
export function parsed(text, names) {
  return (text.match(PART) ?? []).map((part) => part.trim()).filter(Boolean).map((part) => {
    const match = ACT.exec(part);
    if (!match) throw new Error(`“${part}” is not like “inform slot=value”.`);
    const [, first, item, slot = null, raw = null] = match;
    const informs = slot === null && raw !== null && !names.includes(first);
    const value = /^"(?:[^"\\]|\\.)*"$/s.test(raw) ? JSON.parse(raw) : raw;
    return { act: informs ? "inform" : first, slot: informs ? first : slot, value, item: item ? Number(item) : null };
  });
}
