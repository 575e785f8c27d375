import { useLayoutEffect, useRef, useState } from 'react';

/** A finger seldom stops on the last pixel. */
const SLACK_PX = 24;

/** Keeps a log at its end as it grows, unless the reader has scrolled back. */
export function useStickyScroll() {
  const log = useRef<HTMLDivElement>(null);
  const [isAtEnd, setIsAtEnd] = useState(true);

  useLayoutEffect(() => {
    const element = log.current;
    if (!element?.firstElementChild) return;
    let top = element.scrollTop;
    let isFollowing = isAtEnd;
    const note = () => {
      const { scrollHeight, scrollTop, clientHeight } = element;
      // A log that has grown is not at its end either, but has not moved back.
      if (scrollHeight - scrollTop - clientHeight <= SLACK_PX) isFollowing = true;
      else if (scrollTop < top) isFollowing = false;
      top = scrollTop;
      setIsAtEnd(isFollowing);
    };
    const follow = () => {
      if (isFollowing) element.scrollTop = element.scrollHeight;
      note();
    };
    const sizes = new ResizeObserver(follow);
    sizes.observe(element);
    sizes.observe(element.firstElementChild);
    element.addEventListener('scroll', note);
    return () => {
      sizes.disconnect();
      element.removeEventListener('scroll', note);
    };
  }, [isAtEnd]);

  return { log, isAtEnd, goToEnd: () => setIsAtEnd(true) };
}
