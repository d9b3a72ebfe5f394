import stringWidth from 'string-width';
import { canSegment } from './segmenter.js';

/** In columns. */
export function textWidth(text: string): number {
  return canSegment() ? stringWidth(text) : [...text].length;
}
