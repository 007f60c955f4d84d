import type { ReactNode } from "react";
import { chain, grow, heightOf, invert, scaling, type TurnedBox, translation, widthOf } from "../../shared/geometry.ts";
import type { PageShape } from "../../shared/review.ts";
import { t } from "../messages.ts";
import { here, useStore } from "../state/store.ts";
import { useAnswer } from "../use-answer.ts";
import { useMarks } from "./overlay.tsx";
import { paint } from "./paint.ts";
import { toViewFrom } from "./turned.tsx";

const PIXELS_A_POINT = 3;
const LINE_HEIGHT = 22;

let latest: { key: string; picture: Promise<ImageBitmap> } | undefined;

function LineImage({ picture, box, shape }: { picture: ImageBitmap; box: TurnedBox; shape: PageShape }): ReactNode {
  const crop = grow(box, 0.22 * heightOf(box));
  const [width, height] = [widthOf(crop), heightOf(crop)].map((length) => Math.ceil(length * PIXELS_A_POINT));
  const draw = (canvas: HTMLCanvasElement | null): void => {
    const context = canvas?.getContext("2d");
    const fromPicture = chain(scaling(shape.width / picture.width), invert(toViewFrom(box.angle, shape)));
    context?.setTransform(...chain(fromPicture, translation(-crop.left, -crop.top), scaling(PIXELS_A_POINT)));
    context?.drawImage(picture, 0, 0);
  };
  return <canvas ref={draw} width={width} height={height} style={{ width: (LINE_HEIGHT * width) / height }} />;
}

/** A segment's lines, cut from the original and set level. */
export function LineImages({ page, segment }: { page: number; segment: string }): ReactNode {
  const shape = useStore((state) => state.document?.shapes[page - 1]) as PageShape;
  const key = `${here().document} ${page}`;
  const picture = useAnswer(key, () => {
    const order = { ...here(), page, side: "source" as const, width: shape.width * PIXELS_A_POINT, rank: 2 };
    if (latest?.key !== key) latest = { key, picture: paint({ ...order, signal: new AbortController().signal }) };
    return latest.picture;
  });
  const boxes = useMarks(page)?.source[segment] ?? [];
  return (
    <div className="line-images" role="img" aria-label={t("editor.lineImages")}>
      {picture &&
        boxes.map((box) => (
          <LineImage key={`${box.left} ${box.top}`} picture={picture.value} box={box} shape={shape} />
        ))}
    </div>
  );
}
