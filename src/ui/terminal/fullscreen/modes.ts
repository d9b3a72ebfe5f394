/** The terminal's modes that the full screen switches. */

export const CSI = '\x1b[';
/** Presses and releases, as SGR reports. */
export const MOUSE_ON = `${CSI}?1000h${CSI}?1006h`;
export const MOUSE_OFF = `${CSI}?1000l${CSI}?1006l`;
/** The alternate screen, with no cursor, and with pasted text set between brackets. */
export const ENTER = `${CSI}?1049h${CSI}?25l${CSI}?2004h`;
/** Undoes all of the above. */
export const LEAVE = `${MOUSE_OFF}${CSI}?2004l${CSI}0m${CSI}?25h${CSI}?1049l`;
