import { select } from 'd3-selection';
import { zoom, zoomIdentity, type ZoomTransform, zoomTransform } from 'd3-zoom';

interface Size {
  width: number;
  height: number;
}

export interface Area extends Size {
  x: number;
  y: number;
}

const [FARTHEST, NEAREST] = [0.1, 2.5];
/** In pixels of the screen. */
const MARGIN = 28;

const within = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** Pans and zooms over a figure: by dragging, the wheel, and pinching or Ctrl with the wheel. */
export class Camera {
  private readonly surface;
  private readonly zoom = zoom<Element, unknown>();

  constructor(
    private readonly element: Element,
    private readonly figure: () => Size,
    moved: () => void,
  ) {
    this.surface = select(element);
    this.zoom
      .scaleExtent([FARTHEST, NEAREST])
      .clickDistance(4)
      .filter((event: MouseEvent) => (event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button))
      .wheelDelta(({ deltaY }: WheelEvent) => within(-deltaY / 50, -0.3, 0.3))
      .constrain((transform) => this.keptInSight(transform))
      .on('zoom', moved);
    this.surface.call(this.zoom).on('dblclick.zoom', null);
    this.surface.on('wheel.pan', (event: WheelEvent) => this.scroll(event), { passive: false });
  }

  get transform(): ZoomTransform {
    return zoomTransform(this.element);
  }

  /** The part of the figure that is on the screen. */
  get sight(): Area {
    const { x, y, k } = this.transform;
    return { x: -x / k, y: -y / k, width: this.element.clientWidth / k, height: this.element.clientHeight / k };
  }

  /** The scale at which something of this size fits. */
  scaleFor({ width, height }: Size): number {
    const { clientWidth, clientHeight } = this.element;
    return Math.min(1, (clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
  }

  pan(across: number, down: number): void {
    this.zoom.translateBy(this.surface, across, down);
  }

  zoomBy(factor: number): void {
    this.zoom.scaleBy(this.surface, factor);
  }

  centre({ x, y, width, height }: Area, scale: number): void {
    this.zoom.scaleTo(this.surface, scale);
    this.zoom.translateTo(this.surface, x + width / 2, y + height / 2);
  }

  /** Pans no further than it takes to bring the area into sight. */
  show({ x, y, width, height }: Area): void {
    const [sight, margin] = [this.sight, MARGIN / this.transform.k];
    const shift = (start: number, size: number, from: number, room: number) =>
      Math.max(Math.min(0, from + room - margin - start - size), from + margin - start);
    // The buttons lie over the foot of the figure.
    this.pan(shift(x, width, sight.x, sight.width), shift(y, height + margin, sight.y, sight.height));
  }

  private scroll(event: WheelEvent): void {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) return;
    const unit = (event.deltaMode ? -20 : -1) / this.transform.k;
    if (event.shiftKey && !event.deltaX) this.pan(event.deltaY * unit, 0);
    else this.pan(event.deltaX * unit, event.deltaY * unit);
  }

  private keptInSight({ x, y, k }: ZoomTransform): ZoomTransform {
    const [{ clientWidth, clientHeight }, { width, height }] = [this.element, this.figure()];
    const kept = (offset: number, size: number, room: number) => within(offset, MARGIN - size * k, room - MARGIN);
    return zoomIdentity.translate(kept(x, width, clientWidth), kept(y, height, clientHeight)).scale(k);
  }
}
