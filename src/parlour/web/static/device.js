// What kind of device this is.

/** Whether the person points with a finger, and so probably has no keys. */
export const isTouch = matchMedia("(pointer: coarse)").matches;

/** Whether the screen is a phone's, either way up. */
export const isNarrow = innerWidth < 600 || (isTouch && innerHeight < 500);
