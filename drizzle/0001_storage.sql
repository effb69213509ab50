-- Packed binary data gains nothing from compression, and a run's artifacts need not survive a crash.
ALTER TABLE "run_artifact" SET UNLOGGED;--> statement-breakpoint
ALTER TABLE "run_artifact" ALTER COLUMN "data" SET STORAGE EXTERNAL;--> statement-breakpoint
ALTER TABLE "blocking_bucket" ALTER COLUMN "entries" SET STORAGE EXTERNAL;--> statement-breakpoint
ALTER TABLE "model" ALTER COLUMN "frequencies" SET STORAGE EXTERNAL;
