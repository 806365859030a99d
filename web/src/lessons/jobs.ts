export const LESSON_JOBS = {};
