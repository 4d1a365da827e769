SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.automation_notify AS ENUM (
    'app',
    'off'
);
CREATE TYPE public.automation_overlap AS ENUM (
    'allow',
    'skip'
);
CREATE TYPE public.automation_status AS ENUM (
    'active',
    'paused'
);
CREATE TYPE public.automation_target AS ENUM (
    'chat',
    'work'
);
CREATE TYPE public.job_lane AS ENUM (
    'interactive',
    'scheduled',
    'long',
    'cancelled'
);
CREATE TYPE public.job_state AS ENUM (
    'queued',
    'running',
    'succeeded',
    'dead_letter',
    'cancelled'
);
CREATE TYPE public.preview_status AS ENUM (
    'stopped',
    'starting',
    'running',
    'failed'
);
CREATE TYPE public.run_source AS ENUM (
    'schedule',
    'manual',
    'webhook',
    'event'
);
CREATE TYPE public.run_status AS ENUM (
    'queued',
    'running',
    'succeeded',
    'failed'
);
CREATE DOMAIN public.sealed AS bytea;
CREATE TYPE public.token_kind AS ENUM (
    'api',
    'session',
    'password_link'
);
CREATE TYPE public.work_status AS ENUM (
    'queued',
    'running',
    'completed',
    'needs_input',
    'failed',
    'cancelled'
);
CREATE FUNCTION public.discard_workspace() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO work_discarded (task_id, user_id) VALUES (OLD.id, OLD.user_id);
    RETURN NULL;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.ai_reply_counts (
    webhook_id text NOT NULL,
    user_id text NOT NULL,
    day date NOT NULL,
    replies integer NOT NULL
);
CREATE TABLE public.auto_responses (
    id uuid NOT NULL,
    line_oa_id bigint NOT NULL,
    rule public.sealed NOT NULL,
    keyword_bytes integer DEFAULT 0 NOT NULL,
    size integer GENERATED ALWAYS AS (octet_length((rule)::bytea)) STORED
);
CREATE TABLE public.automation_clock (
    tick timestamp with time zone NOT NULL
);
CREATE TABLE public.automation_days (
    automation_id uuid NOT NULL,
    day date NOT NULL,
    succeeded integer NOT NULL,
    failed integer NOT NULL,
    unseen integer NOT NULL
);
CREATE TABLE public.automation_runs (
    id uuid NOT NULL,
    automation_id uuid NOT NULL,
    user_id uuid NOT NULL,
    source public.run_source NOT NULL,
    status public.run_status DEFAULT 'queued'::public.run_status NOT NULL,
    scheduled_for timestamp with time zone NOT NULL,
    deadline timestamp with time zone,
    day date NOT NULL,
    seen boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    job_id uuid,
    session_id uuid,
    work_task_id uuid,
    recipient jsonb,
    delivering boolean DEFAULT false NOT NULL,
    line_oa_id bigint,
    line_user_id text,
    error text,
    error_detail public.sealed
);
CREATE TABLE public.automation_traces (
    run_id uuid NOT NULL,
    owner_id uuid NOT NULL,
    line_oa_id bigint NOT NULL,
    line_user_id text NOT NULL,
    session_id uuid,
    work_task_id uuid,
    is_routine boolean NOT NULL,
    work_run_id uuid
);
CREATE TABLE public.automations (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    name public.sealed NOT NULL,
    instructions public.sealed NOT NULL,
    triggers jsonb NOT NULL,
    timezone text,
    provider text,
    model text,
    status public.automation_status DEFAULT 'active'::public.automation_status NOT NULL,
    target public.automation_target NOT NULL,
    notify public.automation_notify NOT NULL,
    overlap public.automation_overlap NOT NULL,
    work_policy_id uuid,
    work_task_id uuid,
    deliver_to jsonb,
    input public.sealed,
    event_hour timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    event_runs bigint DEFAULT 0 NOT NULL,
    skipped_events bigint DEFAULT 0 NOT NULL,
    webhook_digest bytea,
    next_run_at timestamp with time zone,
    last_run_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT automations_check CHECK (((status = 'active'::public.automation_status) OR (next_run_at IS NULL)))
);
CREATE TABLE public.chat_messages (
    id uuid NOT NULL,
    session_id uuid NOT NULL,
    "position" integer NOT NULL,
    is_pending boolean NOT NULL,
    content public.sealed NOT NULL
);
CREATE TABLE public.chat_sessions (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    title public.sealed NOT NULL,
    model text NOT NULL,
    provider text,
    persona_id uuid,
    archived boolean DEFAULT false NOT NULL,
    pinned boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.deliveries (
    id uuid NOT NULL,
    "position" bigint NOT NULL,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    destination text NOT NULL,
    chats text[] NOT NULL,
    event_id text,
    payload public.sealed NOT NULL,
    can_wait boolean NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    strikes integer DEFAULT 0 NOT NULL,
    last_error text,
    failed_at timestamp with time zone,
    parked_at timestamp with time zone DEFAULT now() NOT NULL,
    due_at timestamp with time zone,
    dead_at timestamp with time zone
);
ALTER TABLE public.deliveries ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.deliveries_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.delivery_turns (
    webhook_id text NOT NULL,
    destination text NOT NULL,
    chat text NOT NULL,
    "position" bigint NOT NULL,
    delivery_id uuid NOT NULL
);
CREATE TABLE public.encryption_keys (
    id text NOT NULL,
    used_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.handoff_offers (
    id uuid NOT NULL,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    user_id text NOT NULL,
    offer public.sealed NOT NULL
);
CREATE TABLE public.handoff_outbox (
    id uuid NOT NULL,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    user_id text NOT NULL,
    owed public.sealed NOT NULL
);
CREATE TABLE public.handoffs (
    id uuid NOT NULL,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    line_oa_id bigint NOT NULL,
    user_id text NOT NULL,
    origin text NOT NULL,
    team_id bigint,
    conversation_id bigint,
    started_at bigint NOT NULL,
    last_activity bigint NOT NULL,
    answered boolean NOT NULL,
    warned boolean NOT NULL,
    last_reply_id bigint NOT NULL,
    ended_at bigint,
    end_reason text
);
CREATE TABLE public.jobs (
    id uuid NOT NULL,
    kind text NOT NULL,
    lane public.job_lane NOT NULL,
    state public.job_state DEFAULT 'queued'::public.job_state NOT NULL,
    owner uuid NOT NULL,
    chain uuid,
    payload public.sealed,
    due_at timestamp with time zone NOT NULL,
    claims integer DEFAULT 0 NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    error text,
    finished_at timestamp with time zone
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='20000');
CREATE TABLE public.key_holders (
    id uuid NOT NULL,
    program text NOT NULL,
    key_ids text[] NOT NULL,
    alive_until timestamp with time zone NOT NULL
);
CREATE TABLE public.line_accounts (
    line_oa_id bigint NOT NULL,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    owner_id uuid,
    fields public.sealed NOT NULL,
    revision uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    deleted_at timestamp with time zone
);
CREATE TABLE public.line_chats (
    webhook_id text NOT NULL,
    chat_id text NOT NULL,
    kind text NOT NULL,
    heard_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.line_event_counts (
    webhook_id text NOT NULL,
    hour timestamp with time zone NOT NULL,
    events bigint NOT NULL
);
CREATE TABLE public.line_faults (
    webhook_id text NOT NULL,
    kind text NOT NULL,
    detail text NOT NULL,
    since timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.line_hash_copies (
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    line_oa_id bigint NOT NULL,
    fields public.sealed,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.line_turns (
    id uuid NOT NULL,
    webhook_id text NOT NULL,
    user_id text NOT NULL,
    message_id text,
    text public.sealed NOT NULL,
    said_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.login_tries (
    digest bytea NOT NULL,
    tries integer NOT NULL,
    resets_at timestamp with time zone NOT NULL
);
CREATE TABLE public.notifications (
    id uuid NOT NULL,
    "position" bigint NOT NULL,
    user_id uuid NOT NULL,
    dedup_key text NOT NULL,
    kind text NOT NULL,
    content public.sealed,
    created_at timestamp with time zone NOT NULL,
    read_at timestamp with time zone
);
ALTER TABLE public.notifications ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.notifications_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.partition_leases (
    partition smallint NOT NULL,
    epoch bigint NOT NULL,
    held_until timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.partition_leases ALTER COLUMN epoch ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.partition_leases_epoch_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.personas (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    content public.sealed NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.preferences (
    user_id uuid NOT NULL,
    content public.sealed NOT NULL
);
CREATE TABLE public.providers (
    id text NOT NULL,
    name text NOT NULL,
    base_url text NOT NULL,
    api_key public.sealed
);
CREATE TABLE public.tokens (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    kind public.token_kind NOT NULL,
    digest bytea NOT NULL,
    token_prefix text NOT NULL,
    name text NOT NULL,
    scopes text[] NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone,
    last_used_at timestamp with time zone,
    revoked_at timestamp with time zone
);
CREATE TABLE public.users (
    id uuid NOT NULL,
    username text NOT NULL,
    is_admin boolean NOT NULL,
    is_active boolean DEFAULT true NOT NULL,
    email text,
    password_hash text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.work_access (
    is_only_row boolean DEFAULT true NOT NULL,
    is_open boolean NOT NULL,
    CONSTRAINT work_access_is_only_row_check CHECK (is_only_row)
);
CREATE TABLE public.work_previews (
    task_id uuid NOT NULL,
    id uuid NOT NULL,
    status public.preview_status NOT NULL,
    alive_until timestamp with time zone NOT NULL
);
CREATE TABLE public.work_runs (
    id uuid NOT NULL,
    task_id uuid NOT NULL,
    first_message integer NOT NULL,
    model jsonb NOT NULL,
    status public.work_status DEFAULT 'queued'::public.work_status NOT NULL,
    outcome public.sealed,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone
);
CREATE TABLE public.work_tasks (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    title public.sealed NOT NULL,
    model jsonb NOT NULL,
    policy_id uuid,
    is_agent boolean NOT NULL,
    is_automated boolean NOT NULL,
    message_count integer DEFAULT 0 NOT NULL,
    transcript_bytes bigint DEFAULT 0 NOT NULL,
    workspace_bytes bigint DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE VIEW public.work_activity AS
 SELECT activity.task_id,
    work_tasks.user_id,
    bool_or(activity.is_live) AS is_live
   FROM (( SELECT work_runs.task_id,
            (work_runs.status = 'running'::public.work_status) AS is_live
           FROM public.work_runs
          WHERE (work_runs.finished_at IS NULL)
        UNION ALL
         SELECT work_previews.task_id,
            true
           FROM public.work_previews
          WHERE (work_previews.alive_until > now())) activity
     JOIN public.work_tasks ON ((work_tasks.id = activity.task_id)))
  GROUP BY activity.task_id, work_tasks.user_id;
CREATE TABLE public.work_discarded (
    task_id uuid NOT NULL,
    user_id uuid NOT NULL,
    discarded_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.work_messages (
    id uuid NOT NULL,
    task_id uuid NOT NULL,
    "position" integer NOT NULL,
    run_id uuid NOT NULL,
    step public.sealed NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.work_policies (
    id uuid NOT NULL,
    name text NOT NULL,
    overrides jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.work_retention (
    user_id uuid NOT NULL,
    days integer NOT NULL
);
CREATE TABLE public.workers (
    id uuid NOT NULL,
    alive_until timestamp with time zone NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES (1, 'encryption', '2027-01-04 15:06:24.249884+00', true, '\x17b54ee1e1e3cf165b4e43b5653e37ee81aac3f03f473a4ca4da67981c3da4125638848b475920ed53fca63a65da357d', 15931656);
INSERT INTO public._sqlx_migrations VALUES (2, 'users', '2027-01-04 15:06:24.266841+00', true, '\x6f0f0016352210f445ef64d64fb15a896068285408954ff0b18ec56a9edb7cb553f12c10e85f10784a6813424b738be0', 14579883);
INSERT INTO public._sqlx_migrations VALUES (3, 'notifications', '2027-01-04 15:06:24.281728+00', true, '\x9ab313b7fde0eda080ab8ddb30676a324100da3dbf4db86f3f93f6fc12e82084d231a154c9d3302276a027c2cc1db5d5', 8975906);
INSERT INTO public._sqlx_migrations VALUES (4, 'models', '2027-01-04 15:06:24.291001+00', true, '\xe641d1e2003dcc0443a82cab128d15b72a4fb74f3a1fa4adeedc9be698ee7828d90bcc2a6d350ed12d7b8464505681fc', 10154563);
INSERT INTO public._sqlx_migrations VALUES (5, 'chat', '2027-01-04 15:06:24.301495+00', true, '\x5c742ab4fd63d6f52895d41d56d6859d7af795f6ebead2456284fd3f11555a5998cbde2c1e357caf93918ca7a933fd93', 8464077);
INSERT INTO public._sqlx_migrations VALUES (6, 'jobs', '2027-01-04 15:06:24.3104+00', true, '\x3941666132d070a6d510390d75eeb756ade7d475bafbc1946811a96f0c4d71865a6954af4b8490fc92797348e6d8a77e', 5481956);
INSERT INTO public._sqlx_migrations VALUES (7, 'work', '2027-01-04 15:06:24.317567+00', true, '\xb743c94852e0874f84faf8e3a3eb0a2dd4c1368afd7d1c5798e54ba3fd7ffe6cfe31fbff9ff04dad507a9a509e0aebad', 39915000);
INSERT INTO public._sqlx_migrations VALUES (8, 'automations', '2027-01-04 15:06:24.36217+00', true, '\xea6aaf031fd86fd1216db585684eb49b613deeb77ec8103fbe5e580feeaf2abe45cf012d4645f3efa3854696be1ec3c2', 10303804);
INSERT INTO public._sqlx_migrations VALUES (9, 'automation runs', '2027-01-04 15:06:24.37466+00', true, '\x0efef97afbeb69bd97814d3c56937a8f278cbd0a6c0048da9199b20e299699daefa2b537b3cafa3c7f76d812d0d3382b', 23177307);
INSERT INTO public._sqlx_migrations VALUES (10, 'partitions', '2027-01-04 15:06:24.398074+00', true, '\xff17eb72d94b1365d667a02e90a046253c73c67f92e38c902b4acd6c41af204f61ccbbffcde6cc93c9c2dee33f829a2e', 3344488);
INSERT INTO public._sqlx_migrations VALUES (11, 'line accounts', '2027-01-04 15:06:24.404322+00', true, '\xa527973722b4c9a46898ba5ca124952bb6d6395126275e253d4cacbce1d0e6c9e606bb3e6bc0df9355111f55b862b638', 11858649);
INSERT INTO public._sqlx_migrations VALUES (12, 'deliveries', '2027-01-04 15:06:24.415296+00', true, '\x36d83ad00b1cea32f37eab5f7fbb8c49c6b52541d497cf8bceb3ddc4fdb0d5b998f3e3cd231a93336d0d2eea754149a8', 10990161);
INSERT INTO public._sqlx_migrations VALUES (13, 'handoffs', '2027-01-04 15:06:24.426475+00', true, '\x12a453e4395433f084e614701172affc3949d8acf79acad1f1919aaa383ae1485e2dce396816f4f4060f9f8c21045b8f', 5225657);
INSERT INTO public._sqlx_migrations VALUES (14, 'responder', '2027-01-04 15:06:24.431982+00', true, '\x8d1292fbc848594c5f9ba76255eafe4c1c2ffdf5aa6b08c0d001bdb841a073ec36a7c469eab42ac3ce125a43a33fd9ee', 15106744);
INSERT INTO public.ai_reply_counts VALUES ('46f71e74af4c827a4937959f5227a9b0', 'U000000000000000000000000004d6169', '2027-01-04', 1);
INSERT INTO public.ai_reply_counts VALUES ('46f71e74af4c827a4937959f5227a9b0', '', '2027-01-04', 1);
INSERT INTO public.auto_responses VALUES ('01a2e13c-d733-70ae-a595-548696006aab', 76505666776227, '\x01a12678b7d1128d6254dc9501583c482ddecbf6d63f6235f32167839785d2f4611c04eb2ae6dc828ed3c1decd257078af7b016bc7b11b0936b10455d7b4467326cbb2cc933aa0b05b154adddb5e53d300a960e65c18ddf941f88937fc8f99b01dfd5bb5383eca6937821292cbd20119404079b11d59', 0, DEFAULT);
INSERT INTO public.automation_clock VALUES ('2027-01-04 15:06:00+00');
INSERT INTO public.automation_days VALUES ('caa39eef-9d66-430e-bdda-340df02b823e', '2027-01-04', 0, 1, 1);
INSERT INTO public.automation_days VALUES ('25c80e12-26a4-4a72-a0a8-6878b1dfcfbd', '2027-01-04', 0, 1, 1);
INSERT INTO public.automation_runs VALUES ('7c6ee8ed-aed8-4922-8708-16237277e9ba', 'caa39eef-9d66-430e-bdda-340df02b823e', '57c1de4b-226a-45a1-835e-602821cda296', 'manual', 'failed', '2027-01-04 15:06:27.039+00', NULL, '2027-01-04', false, '2027-01-04 15:06:27.039999+00', '2027-01-04 15:06:27.061184+00', '2027-01-04 15:06:27.078273+00', '8014e0d4-8f9d-57a1-b836-6262c99d0bbb', '0d39dd31-3650-4bdb-9a09-aef663c05de4', NULL, NULL, false, NULL, NULL, 'provider-refused', '\x01a12678b7ba70d10717ac096580b71f81108d1ca6ecebe3dab8865d81bdb83cda13dd45d9265fcdaed52066d3f36633b989ffa1a4bd0a8ba423e30821f80126a4ab9fa3ccdef87bb9ca21fe97831acb86a1287aac2a8e487f5c00449dbe6827f67649858894fa597788d12373db4eb87af6');
INSERT INTO public.automation_runs VALUES ('2781be35-4ca9-4ab2-967a-ebf4448a597c', '25c80e12-26a4-4a72-a0a8-6878b1dfcfbd', '57c1de4b-226a-45a1-835e-602821cda296', 'event', 'failed', '2027-01-04 15:06:27.136+00', NULL, '2027-01-04', false, '2027-01-04 15:06:27.136993+00', '2027-01-04 15:06:27.177782+00', '2027-01-04 15:06:27.231301+00', '59760464-07bd-5346-9771-dff96c9de992', 'a524e6da-4a5e-4826-9b53-69ed193cc23c', NULL, NULL, false, 76505666776227, 'U000000000000000000000000506c6f79', 'delivery-refused', '\x01a12678b7f69f534b512fbe9253a29f1cf404320d4e2bc7fba66c4087f9fe62656b37477ee67d925c3cf23123b27da7dbebc0b93954db894fd701ff594e30c24e5c43b9f15e4877ea948cef5aa6b3c2522259d708ad44d17da8c6aded5314d05243f7a22c6b025597da6f54a7dcb96d4c9a563f96266c');
INSERT INTO public.automation_runs VALUES ('e8b61e9e-16f5-48c3-84f2-5ed44b272511', 'caa39eef-9d66-430e-bdda-340df02b823e', '57c1de4b-226a-45a1-835e-602821cda296', 'manual', 'queued', '2027-01-04 15:06:31.792+00', '2027-01-04 15:36:31.792909+00', '2027-01-04', false, '2027-01-04 15:06:31.792909+00', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL);
INSERT INTO public.automation_traces VALUES ('2781be35-4ca9-4ab2-967a-ebf4448a597c', '57c1de4b-226a-45a1-835e-602821cda296', 76505666776227, 'U000000000000000000000000506c6f79', 'a524e6da-4a5e-4826-9b53-69ed193cc23c', NULL, false, NULL);
INSERT INTO public.automations VALUES ('eda006f9-d89b-4523-b633-7dbcd09a48b9', '57c1de4b-226a-45a1-835e-602821cda296', '\x01a12678b76b0014039fd06ffc7f1c2d99d95bfa6fb4d33fe6d01f4591491de4e9cbda399746e5144c232f26b2634618a980ac893c', '\x01a12678b701298f30c5e0896663802c2919f1abe2f9be420cd619bd820e539de6893b547bd4f5dc217ca9bc1a771b0cad3cb564dbe6992846c8ed2e', '[{"kind": "cron", "expression": "0 9 29 2 *"}]', 'Asia/Bangkok', NULL, NULL, 'paused', 'chat', 'app', 'allow', NULL, NULL, NULL, '\x01a12678b769ecd9ae42abbfe545904a6ebe23dd7e328ff970dd6b568fe2e6a93ee18136001b60134df3d046298f77ca03dfbb8754dc38cbafc007dd550d95829835515f5bce6c1834b628bdc83c778bc1ca4248a523dfa8d39ed0ebd68f2bfe0014ef3c006d8bb2d346ac84dd268fb9a85ca3afcb9f846c4f2dd2', '1970-01-01 00:00:00+00', 0, 0, NULL, NULL, NULL, '2027-01-04 15:06:27.010062+00', '2027-01-04 15:06:27.021977+00');
INSERT INTO public.automations VALUES ('caa39eef-9d66-430e-bdda-340df02b823e', '57c1de4b-226a-45a1-835e-602821cda296', '\x01a12678b79bc8a0c4df0ce875ab9036a78e6295647a202b62775022a13ea6d3dedbb9e8c72697634dd7c43ffe7f3f63792c05', '\x01a12678b7cbdef24a32c18e9d7dd556fd25be42446f93cd2652e0dd07f9d36bac050939c9ed9c5a1cc182c1d12e3262a39fb7d9cb4b96efb00fb485', '[{"kind": "manual"}]', NULL, NULL, NULL, 'active', 'chat', 'app', 'allow', NULL, NULL, NULL, NULL, '1970-01-01 00:00:00+00', 0, 0, NULL, NULL, NULL, '2027-01-04 15:06:27.029768+00', '2027-01-04 15:06:27.029768+00');
INSERT INTO public.automations VALUES ('25c80e12-26a4-4a72-a0a8-6878b1dfcfbd', '57c1de4b-226a-45a1-835e-602821cda296', '\x01a12678b7ef222b8008ed6861cf0dd6a676af965275b835f960eda09b9ffc20e0787cbee98b658fa76a3409481d08367e2a85d5', '\x01a12678b7a5365d0aaa5c8974afb4791a704ff1365245671225152699c0df713599ae570f1a7be4be5ed6335a3eb07431eff11ed26beb49a43a524f', '[{"kind": "event", "event": "line-follow"}]', NULL, NULL, NULL, 'active', 'chat', 'app', 'allow', NULL, NULL, '{"to": "C1", "lineOaId": 76505666776227}', NULL, '2027-01-04 15:06:27.136993+00', 1, 0, NULL, NULL, NULL, '2027-01-04 15:06:27.102768+00', '2027-01-04 15:06:27.102768+00');
INSERT INTO public.chat_messages VALUES ('47a77ba0-46c4-5d0b-b547-63042962711d', '32605f21-3841-43e4-8e84-639ae2a7ba7f', 1, false, '\x01a12678b721df86f01418f2e3f7730057165b1627566390d466bfb3a7faa45c5bd45a8e44f83d63ca3a2812b81373b4565964a61b575324e96a979ce441fe4aeda00806474c6ee7b252c061e938b74f00e8677d276cfd2e84f582fa80b8341ab10b319948fa1c497afd638e8e1d85cb54b106e6f3953cff99252aff2d83e43cbf379492492d9022f3eea8e8e3e109c389051165a73a3625c63ad6fee1f05dbd52fb83f98507a1b8ea64a57397571f4292818474625eca1ff49c62b71df7c24a2d350835a6626b41f9247b6b277404559de84ba0c1e2');
INSERT INTO public.chat_messages VALUES ('7db1bcf1-7fc1-5340-9cb8-40c9da2629b9', '32605f21-3841-43e4-8e84-639ae2a7ba7f', 2, false, '\x01a12678b75fc9151cfe47899a9471020645a8247a97ffbaadfaeb29acad2139318a3e46056b20072e8b6876428b3ddd089331e8843d0ce8429a790688c3f62ab2c053aeb0736e7b004e2809793e8793332d18f9407ae0befa79e94f1b890d803821f43728fc2273aab4a4ec35e7414333d03e550655ff74413a563d06d549eee5e144c938c4bec33ee4daf599492923a45ea4603a2af8fb8e9bbfe7a3954c346b4c3b4c0c63e06ed6321704240d67c987ab2796b844f5c6e12a8e60b43ae590658409589775ea77');
INSERT INTO public.chat_messages VALUES ('0e27dd3c-5261-5758-b3f3-68abfc928dec', '32605f21-3841-43e4-8e84-639ae2a7ba7f', 3, false, '\x01a12678b79c820363f4ef349ef138c471c19f421e49e9c0e98cca6d9f9efd07730975a1d353ab3c8fdb423992ac7009c0f0d8599f1f9a7e6812e6aadc935de424d0c9e3185ce04ef7d3118c36303b5bef4a210aaf4054dbab693856891143acc91dae900e6c47090a0cf546ee32e978a355e14e4e8211070e8d443fbc56ba5e2a70d29010de3995cc3380ae498b1e79eb10d3bc533a5c2e735538c7adc93481e3af60552fdebcf5623e4c957cc39ec2d2464e05278427e8c3509f88802ca87eb5b2e0e2fa296697b535b556ffc5547dffd4027c0348d118305c1c8d6b4f8d7dfcac71cf038ee4cf3f277565e05f6c2b65ead6d0e17caf4158af2abe3eb58893c0cb81126001181fcfb0e3959d9e3ea90b908d342ae152a7b00b3838a729ae');
INSERT INTO public.chat_messages VALUES ('ae3c6df5-c413-5581-bdbe-8a62c8059f6c', '0d39dd31-3650-4bdb-9a09-aef663c05de4', 1, false, '\x01a12678b705c25a7a1332536d62d44ee84a87eb7891a279191d766721fd1827064771c0add022a2a953b7b980636df7e6d2d7130d3cdbf42e9a69d8ab45c23362b16f7d74d9cd570f7cfe96d2aac3acad1857d935e4778ddadaa37486a658115ff8b350f9eddbd211d5620222414d5d5eac42d583bad7f23f9b6634fe3dc0eaa52116d35683246e1f57e8df35002a7e6b4753ca00e7618224e64d9023f6f47cd4da18e1e7232affd97ce63db7c6db29d518d96289e3cff8f05a4b6f89dfa17cc471b359d3954afab893b36ba43e691328e244702df7');
INSERT INTO public.chat_messages VALUES ('ff589867-a40b-540d-85d0-a86bd2119df4', '0d39dd31-3650-4bdb-9a09-aef663c05de4', 2, false, '\x01a12678b795a18f2c7fe872cafe19778a76b1b0e6a574713f26432e3edd4b908a0f93a2c6e660536cb8fd38d9ab25698d11570c37eb0d49286d3b9aef56466d417c128c1f93c14d67749bb7268046d38a55b4873be01f663a278ddce7af0ab6149a277c9cec5ca9fbd238c9007518680087aae86fe2eb452cfb4cbd7b80e03d77c7a55736480dc5c0d684ca22c5c16c9efe956d19e22b49a19aaf1f45c6f5c2091b5376162ffc192e9b9aafb895db629630c4626b6452cfbc4252a4a6cfa3d09a7c2a6e2b4e776b');
INSERT INTO public.chat_messages VALUES ('960a4c3a-e22c-5e7d-a8a9-f3ed31ea1851', '0d39dd31-3650-4bdb-9a09-aef663c05de4', 3, false, '\x01a12678b71f018447aa07cb099529d9f9f93568fc5b2f07c591b475e3eaf7ea03b81c97484c77780995556b7affe5ccdb85bafa776175122feabc6f51a4962716561c848b2254398bd536bf559d75c619d04ace7a52cab21c5080a90754af32c9afb560bb62bafd78cf06b4cde7273ccfc521ae619ff69b23c7c295aa12b3f35939556f22662aebb16cf79f17211d027a9796c62c2c4bd88c0d0098ba1d4cbe5a522bf1d2446b984b0274e5878a6f3a4aa5337fab4412da5d88bda16f5378c99d52229ae0d7a0094045b908ef350e4290806fc4c833936d14b8355ff38ae98c7cefd13617a0137620513275405034428300ddfa806275d0ce868cac19c42f1e78aedb55e0bdbbf331dbf39745f2acc953ce20c1f8e46f5c19300428b0ccd0bd3ecb6b32088115a78d825d');
INSERT INTO public.chat_messages VALUES ('a9d93ab2-e37a-58f4-b870-3a33308b4e80', 'a524e6da-4a5e-4826-9b53-69ed193cc23c', 1, false, '\x01a12678b77a0d0eedce103cbfa0624b7dcb2825975a3f5dd0bb27ead704b3ac043de809eb3df41aead3adf05d08ea07b5bbbb63869dbd95c1e84e27be3a9541cad3b91d048c22183afb774d41ea0ebb9f970c2555ca189e808c775a2981556491cf3ddaec930119e590aed9070831ffdbbc575b568a2d03d6ba88f8da4e2758cb7c77e2ba171c4b487230a9f26b0bf57368db9863982c30bad2179338f899e76e0ed1302313a5208a30b81ef7491917e6e948f0b28415f65b1bea929c42f9de76155190541694e1a6d7d8ef093f6c9d13b3305ac408');
INSERT INTO public.chat_messages VALUES ('c9bf2a6b-e3b4-5ac5-98c2-125196c2939d', 'a524e6da-4a5e-4826-9b53-69ed193cc23c', 2, false, '\x01a12678b7bd6d3dfaa686495bd912bee6a2de3cb2e51100fce5a6eac71a176bb66f6bf9185a03628b7afeb7871a67fbdbce3360045bfffa27303f8f710a00e2a857c4ae8e260d6ad4f5b3bd99d110d92061b97813b258e46afd5c6d6ef7132b0f67e4d2cd72e3b100434d610f1e3e33c2473fa81556b184760c3026efe2b5a6e2a09de73e2fa388806c16bce2aa614948f8cfded8d8603ef9d0bfecde2404af82a63ff5ade563a40572b5ae42d41c1d6080d6fed63323e4f1e694c58bb0cce095e4a54200ea9747b75bf6d4ef5110711f2aa20a5661e6b7187139221e3ccc6466b014b84956018be2d2c07209aa7f675c3cd4f06b184ebdd31de567806d2b30842524abf1c2f290e884c9a47c612cf1ebff25b990d9df26d8dfed2f64c61fbb19a766c99b30e3aa8103b89e1422aecea765fc4b0acd8df2484dd5ede9320a8a1dec8bf69fe5858884e211ae1f218fc04abc9b0ad75a5090ed093e59f2191308a402bbd96a3f4cfdc4aa7bac856387720792122556ececa81e3fe9a6d24f9956771b924e61b6be7121402dd3424ae1dcd57d');
INSERT INTO public.chat_messages VALUES ('d6816879-fd7a-5e7b-8365-a94d4edc319f', 'a524e6da-4a5e-4826-9b53-69ed193cc23c', 3, false, '\x01a12678b731b3e33905cfbff3d2ec81d5bacf8f65810258eda398cfe6d4e56203736ea57b342526a49ddf5feefae77d0b2d54cd4e4be10489e945e1ebbb65ee57c136e1231094032186d92ae4303a869fb1cea76ffdb15d67f0af196222273fb188361e643c6e18b9331a1ce328c582be5bd797b59eed0ebdc316cb41bb36e7b99972770ac28f410e500dbed24662c403349d4bb75f81736d947135c0603318b55e36a9d63258b8ddea0ba8e37d6b743973e673c63dcc7238e022b7702993c115627a52fa94c051db3f027f1c898478911c2437f264da1a36aba605047549adf348579c7f1a26bbf6071e9c6dded1fb9de4144d94c060f9809990aaf5f6e05475a08c423936c70c20cd582d08ede15fdf638cb966cceb591171f010c1e2b0cb38253bf35dedcebf7d2d38aedac112704326a7dc83fe2417ae552a9446815108098da3e894130dbb352ced18ff33b1b9ba4653de5b0e6cd8a480d241850979895075ee08a89a41e86b13ddc05e7f5337cfc358f5948f5a867e40d59d05e4e3979b1fdff64e8fa0c1408c0570b20e976fcaf852af074b3c545447c2e11b110365a9ad709073e3a5acae080769f5b29ffcb3e058801f5ca070eb0b5056f1f31ced5ff8384d007a5d3699f2a1f611f100f8578c4e5b113d3e29559cd13bc9ddf14c09ca88973dc9d73c923fe06e1ced9f17');
INSERT INTO public.chat_messages VALUES ('e193db46-bee1-5887-85b7-3a11de9e3471', '32605f21-3841-43e4-8e84-639ae2a7ba7f', 4, false, '\x01a12678b79ec789433765c3febc20d757ce869a8167035b6e367e8a93cf9d8e4fc51014f66e2185c3f2c910862d2c3d27f8a0b16b506279d3e88b55e3e0ecce539b79bfdc898c501f030964655fb976ff1f9b5336f30477db6e1a6005317f9357be25d87f199d4a1d8f222d7a028d9812bd1939b25ffc77e395362eaff719b504c5ccf0b44b225a824625c72318c21048b555336db54fd71140d1c2018b336c372d778a209652d2ca482d201c133e2db4e962a059b5e495b90ebb1d0b16e4c6');
INSERT INTO public.chat_messages VALUES ('9c31defe-b785-5f06-b79c-d7482edff41e', '32605f21-3841-43e4-8e84-639ae2a7ba7f', 5, true, '\x01a12678b71acdbd67b66988d670afa1d5c6986dcdec3bbd2faeab6cc71decaed86bcb1c398d428b965c5d9c9582b9afa20a33b02e8c86af64a81ec8e1f2339dc546f7d04326ba21e123a238ef62640b6e164a07f5cdc0d74cc9995c20158c35d97bdbc44ef478bacd4790962ec5951572fa4672e5fdeef358fa35636eda3735a78101fdaa2f44ce361de48a64b0c5ccbe30aba90a3e009516bf82b36741e8c9dd93858e124120a5dbd31b51aa6fda4c1d482d09a416a603b0');
INSERT INTO public.chat_sessions VALUES ('0d39dd31-3650-4bdb-9a09-aef663c05de4', '57c1de4b-226a-45a1-835e-602821cda296', '\x01a12678b747de7e420469f850b9b34648e30fc05aac606249212447685b61aba7e84263e3909c20a88768c1cf83a168e2ff5b95198f2e24ad8c6e94de75b93f', 'simulated', NULL, NULL, false, false, '2027-01-04 15:06:27.061184+00', '2027-01-04 15:06:27.078273+00');
INSERT INTO public.chat_sessions VALUES ('a524e6da-4a5e-4826-9b53-69ed193cc23c', '57c1de4b-226a-45a1-835e-602821cda296', '\x01a12678b725d8c2b987d12533b494ee8a23ab1c12ff3db2e5a2e6a77532770df8e5ab1d3348b264ba92bc3890d6e6a2421843aaf1cec908e8bf766b0f09e930ec', 'simulated', NULL, NULL, false, false, '2027-01-04 15:06:27.177782+00', '2027-01-04 15:06:27.206067+00');
INSERT INTO public.chat_sessions VALUES ('32605f21-3841-43e4-8e84-639ae2a7ba7f', '57c1de4b-226a-45a1-835e-602821cda296', '\x01a12678b76001299db45581c909546887a9b0d3926f7967709c5a8c9e9552bb608d1070779f9bfb7abfd758606d137e0edcf5b5eb7a9a1f7f', 'simulated', NULL, NULL, false, false, '2027-01-04 15:06:25.519873+00', '2027-01-04 15:06:31.818941+00');
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('2781be35-4ca9-4ab2-967a-ebf4448a597c', 1, '316f05347011ab2790b76dda4fe4b487', 7, 'answer', '{C1}', NULL, '\x01a12678b771d88bbb10bec4cb14fcef26a31925242d24b010bcd10f6e23d57c0df2d9f402c13665ebea6f7eedc470cacf9dacccf049e0c1c208b67a2d76b543d37db5a91c286d4fcc7c6e050b8e9df3a0bb2fe9aa1a022a3e2a1a433a5019568438452967c610bb72ad91562a5f468cb4a9e6c3ae3bcc157c7bac6f19a16c591612aa356a531aa62e14e786780d8ea88f73fa60301d21c6b5bc527a09ca354d4d1d1661d1fdd43cfdc1b762f179acd910f3c1848d589117df33c5e454fdf7043b7f643cfce041d8aea45e7e051a0791ab4e2518c05758f520f1ea42b17fb78eeb3d72924f948470c814174a4a540375125f15afecc013d897a3bc250ef25d18316c4023f37931e4c65b32f76178107877e60c03a5a27ee085bf31d3554433306ff86a87c23268112ade6dadc10415af5f3d357c33e69e36301e0a9f44352bb7e3e31b6deca4904280c4b91b95cbb0352105d4f53d67e6c74371b3a2a88f89e6bd92d633adb982bade1cb9f5db0d2e7508054382e528d53179d00552490871bf8aaa943ee06ff4a3cc126f6173745623075200968926044b5237be3a48be40cadaba792336bfd5e61031603490c0b615d5cf363ac82004e13c91a8f52180ae71c5ac9da66efb774a9ad119b24bd322dd48fffacba55566a1c6f3bcead939ac7bdd9c3ad1fc8db7bf882a0bba39a968', true, 1, 0, 'LINE refused it with 400: Failed to send messages', '2027-01-04 15:06:27.240568+00', '2027-01-04 15:06:27.206067+00', NULL, '2027-01-04 15:06:27.244072+00');
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e13c-db45-7761-ab80-d457bb6e5361', 2, '316f05347011ab2790b76dda4fe4b487', 7, 'forward', '{U00000000000000000000000000466168}', '01MBGKSPS71646VJWCA86CWGZV', '\x01a12678b729b3a1783ae6ed5b9bcd8be0b9b6f480efe7ddc17abf671c3bd67cac16ac126bf0f1865515f1413565e161a9010d867e4079a14569e2440215808d5ac3813102b239c4b33bb5e6329ffb036de55d36d9d0ef4e81dcf3cb3d0dc0a0ddca2f61bac6e5033541e882f2ed862c50fd8adbe009ccaa8e0c2efc8a4bffb1994689c07f80129a1dec3c7bedc6952f90ac21e48b1efe3acf54a3ac06ac5825b958dfec48463a21ad5491450b7e86d80e3911ee0a18ce988728c313fb4ff2bf3fa0fb818957cc0808a71c596528929cf3c153d0beee45fe856a501396c29813a0e2c495859bc49bc073128b82e70970bdd5f3485a6a0b2677caf2727d1582656d726e8a3d7536c764a9ded5a1a739c9e141ef31d2d93ebbe69551ac4a6bfeb42e2b12e10ec5bffb0b7e6a513f83167fce11f306bf86d07decf37c11b80c8eacd5366d68c5e274480d5b1417915bf7202e8bd6170cafacf437358a39b61ea6cc9bcbc05d955bc6755ef0c4763d93330eeb04e5fb52427dfd9067d9ceb509b0c2a0b02a1bb472b968f5b9df3d75eccc54bb68457a81d37596d773c14c3b2a2f4aec5ef89ac25b9de12da59439ac04f2cc34c5058a41e8c3182009ba4a3a547f8e350f208401ab1a4bc8c2a46f26bc111c1f6577bd3aba519864ab7cc309a03f4ed3b72077c9b4285293d143bc15c01a9f7a128817598c918f757455db24db8c2dc76cfca9b2a206ed', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 15:06:31.621796+00', '2027-01-04 15:06:31.622031+00', '2027-01-04 15:06:32.245659+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e13c-db45-7761-ab80-d455c145c4c6', 3, '316f05347011ab2790b76dda4fe4b487', 7, 'bot', '{U000000000000000000000000506c6f79}', '01MBGKSPSDP8D5SDNWKHRP3G4J', '\x01a12678b7db6bbf9cdaac5d1379da51a062e19016fff1a21255deb8844c0c49c99e2bb2066fa52482f1d39c1c116b0776056362388c37a0256a2cf85192dfb1fd2d180ba410d554b5bc97cb9d8e619fc16ddfd29e01af12fe766c943eae9706bdf9788da76fc7660e0662939d9498440bfd8c4c4f918c95352358b5485135989a772e5aa5b6a570212ff2b7f255da0c179ba29ef1f77b13f8e73e5a1c78de0e088c64956d7bc81047e87e6fed8e2c6cbbd28ce07a79131ed8d1b47116c17c9f0b09372a20feb304cbfd2405da87fac932874dae42f90a73990efc5f2f5592042ec4a4c11618ded0d202ff80d99789d34d56d6fa25cf7587e29745eb13e529f4e3f4375008ba6a9a04920d9ae9b716df230a318ce310882f5be62b736d7fbaa5d86f6d0e07a4074dcd8a27dc38fa983cdb657c1594a18f68a2f458ba8f7399aad669456b281915e94eb01657b65c27450b34e871a47aa8b378bc3bf12a6253b2aca0fc8a187ae9a0d1f02138a1d300edfad4f4a6894b7e4d26ad02b1badb1d9b8d7949ba7a5474f3c7a92558a024117a8494731144280b3b41fbd0dc69b12f3a219a0bbbe2b2fcd1487ec1b96add5cfa15008fe8bafde5321b9a8c80da8d4809dd5bf376fc5bb2b3a6519e117feff20fb6eb28f09da7f0b702abe1c3f228ab4a3f4c488deec671708a', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 15:06:31.621409+00', '2027-01-04 15:06:31.625189+00', '2027-01-04 15:06:32.361087+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e13c-db45-7761-ab80-d45606176e91', 4, '316f05347011ab2790b76dda4fe4b487', 7, 'answer', '{U00000000000000000000000000466168}', '01MBGKSPS71646VJWCA86CWGZV', '\x01a12678b7ffa050700cdb76f18ba3a9dbb2f00f18f267fbfcd47af5d19314b253d8e39e138fb86a63352d3a3922a19aa1ea1355971b1e1e4867aef464cc08aea90a5ebf9425171478cab45ad72efac574876721adbf8028eb473386919a15c02ebf2bda8c3339a1b3a3854077556d4c6fab790b28b781c167d386af7ef5b68b642462c01b8445dcb2fa3c7bf63eee78df40f1960d8b4c2c9f67ca3f5346184ba3da7571fcf82e7eaa37e8e66fc44c86c56dcc62bf49fe38e937ca940421ff235b30741ce78d793b71a490d0c5b4f66082fbee745c2588fb4e51676eb060ffe2c9b52667caad292b51dfea55a434fbe65e72df7eff0372d6bf9c297764f0e29f16748763a4b6b795c6d9626da7c4a33ab4f29018444fe705acf87be2a12cbca0163276a62cc807ab6059d6dad2310aad07dfc2076cce47ec66c0c5cdd25b770622da406e7e8ef2302f58f7d2c40b5475dff98bed217724f2e47946ae67', false, 1, 0, 'LINE''s rate limit was reached', '2027-01-04 15:06:31.621722+00', '2027-01-04 15:06:31.621986+00', '2027-01-04 15:06:32.185253+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e13c-db4f-72df-bcf6-e4e6de75fcf9', 5, '46f71e74af4c827a4937959f5227a9b0', 2, 'chatwoot', '{U000000000000000000000000004d6169}', '01MBGKSPSG5KZ24XBS96YQCEMT', '\x01a12678b7d42ed2f038ad9a7acf75b4095c53abd607ba440009cda16f6446f14b936e2c0d0c4abc62e5ad3764eb891e3626c35c19751c3ea7250a5a8c52ebbdf6d87a4a5a4987e70f852589affe9449fe59715b017f6215e8c9006f941b792c46e99ce2c976096d1a3609d213d8c1e0371865c68f6d969a65f6a68d53976b10080aabcab55b074259a442d6439ea0fca8acd7b539b73c5b2dab57262790ff09edd550a3e86f0219447b43f0682ae3ca2603141e2b9f0144fa8c8c26f3235aee119caa509217bfc8432a9cedd7b78229a6f97e404af42b7da0255697ffa5d0dd0676d594847f74062288dcc9439c9fd68b8298572121b7cf66d0b953fba13d7bd7538c02bf61136b4195dcd0781c8de786cdba9f8d5187621aea065c20d7338f20fc0f45345a0da0da83e4ea2e249040d1b0a97d1d0701e47b3dad3f767b8e350302d8b74c14fb051bb3b52dddfdef9882bffd5cc82db1f4aa3a95022b173935cbe8e10d3ab302fd123139e0b48780eb3ffa29bbb5efedb3c1f276b1de6ac31d3685ae886b5aa2b586d155375aedcea92b477cf3c449cd9526dd92d1465683884b45fe1fd1ad7374083503bf47e0a857ead42488bb4ab9d4d2b77c44615cc369b3f094c490c1a32fa374a9070f8c4675174c172b57cab7a07dc1ef87b2e1842972224e3bdba34e414afbe595c332d3fe7ef02238bb1b812a2c6b555b2f6974851a2647de6b615b6095ca77942f34d4783d3217106fcddf98a4b082b9beed2b5b151a32ebf70b30a960cfee5fe17fc9d6b6b8cebab29e412517fe9fd29078cf4ab8271d952d0aff6b551fdb0f49816752ae4d0ef7bc53ba', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 15:06:31.631932+00', '2027-01-04 15:06:31.632292+00', '2027-01-04 15:06:32.392045+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e13c-db5d-70bc-b9ca-2b1118f6ef69', 6, '316f05347011ab2790b76dda4fe4b487', 7, 'forward', '{U000000000000000000000000506c6f79}', '01MBGKSPSDP8D5SDNWKHRP3G4J', '\x01a12678b7f652943e57365178de3b80e02652daeb7f34895d1b46e2a337b170eb5e956dc04da68f13ec7f42a78d7a75f9fd89249e3f68af609e8fcbe6c6ef8d66cbffc51f320484fc4f96d89c1e9a0b987533a4b12a72b788af932855b127b8fe776ece385af7a05d448b9d0154ea3dacb863d7dbf3445b9a4e659da6f0180f8d132ab1b65ee04b36f6c698b5d0a3e539a76e40bc3842e8fb620029085d4f84f60750c17de8ca0a26a650c8499ec1a3522d9dfe353a295e34041046a3e2a9ac7bac978c664d9f18b005852ede57a378276c8908c0e1236a6458926b101ab76fc52106709073e703900f70f4681ef3a3310a869cf752da75fb38ac34be589b62911fdd80fec0d4b65a28d28b7709090c7efb51844f37e9033d36ec150441866beb2aee7677cb8bf2fa92df4243cfd2bc9d30048228345ffdd608f38274df0d8b58cee69ff140cc1a0517f63f88dd6c0524c143c50600de99d5e0d64bb51dcd67b5bdcb971ba6e6eefa081566029638da8ea33e5d69422361ab2b934c3b3330d6fab7770ccde4aa6a48a675a01219b8a842fac5b6bcc357dcf387ead2c6f0cfe291a25064a99d0aa0d8fa9a7b30bf7dbbe20112d77b9d45e856bc84a43f7d6f42814b8b3132c2cb62edeb8994287e7ac4fa3cc15ffb1531a19a57de8e17bc6c39c99fbd7f182a677e12305e971f92c2917876b46a4fc27890341468ca02f66431d3f8dc17bece0f7859', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 15:06:31.645398+00', '2027-01-04 15:06:31.663334+00', '2027-01-04 15:06:32.474948+00', NULL);
INSERT INTO public.delivery_turns VALUES ('316f05347011ab2790b76dda4fe4b487', 'forward', 'U00000000000000000000000000466168', 2, '01a2e13c-db45-7761-ab80-d457bb6e5361');
INSERT INTO public.delivery_turns VALUES ('316f05347011ab2790b76dda4fe4b487', 'bot', 'U000000000000000000000000506c6f79', 3, '01a2e13c-db45-7761-ab80-d455c145c4c6');
INSERT INTO public.delivery_turns VALUES ('316f05347011ab2790b76dda4fe4b487', 'answer', 'U00000000000000000000000000466168', 4, '01a2e13c-db45-7761-ab80-d45606176e91');
INSERT INTO public.delivery_turns VALUES ('46f71e74af4c827a4937959f5227a9b0', 'chatwoot', 'U000000000000000000000000004d6169', 5, '01a2e13c-db4f-72df-bcf6-e4e6de75fcf9');
INSERT INTO public.delivery_turns VALUES ('316f05347011ab2790b76dda4fe4b487', 'forward', 'U000000000000000000000000506c6f79', 6, '01a2e13c-db5d-70bc-b9ca-2b1118f6ef69');
INSERT INTO public.encryption_keys VALUES ('a12678b7', '2027-01-04 15:06:39.960631+00');
INSERT INTO public.handoff_offers VALUES ('01a2e13c-dbc5-7093-8cf0-c11a0e32acf3', '46f71e74af4c827a4937959f5227a9b0', 2, 'U000000000000000000000000004e6f69', '\x01a12678b76cbe47c9c0174ec51f313a8291c46040e2c79af113873298a22305627ae1bcba39717693089eaa7de4e63e9402cce881d5c52bf5e5ca4402522cd6748c6f7ff4af63a37864e7a31e7e008291cb25687befb99a353b0bcf9ce8606a79a86d3c5f5ff289cccc3068fc140b8bdab4c706afbb115905089b70e37d4bb2b13a6cf10320742658d80a96010abefc271a2e760ab91ef19ecc0d3ce6a1e9fc371e31c0dbd4641e02d562c270dfb7195a7245165d4fa11aebf82398ecf13d982ce77c1d264d5a139cd44057f5de861e81e2a2ee5f10b21182bbc277b129cc545abca148bff2af6dcf95a3dbe3b606645f08946679b6b0e0e7b597d2bac6f07955bdcf9d0208f6dd5f48123be97ce2435f092d09b2343aa59ebf5407157f78a1b24faf6ddb65b2f8849ccf4b6bb45996699168af7837836246cb79598e0ffa2fab7a9aea3714c2b274de78d8a83d96731bad710780a871e29a2618fd1640bf497478dbd7c8b7feed10db9ef3d48c6df3c9b3f09f696ea8a860184063a37fb4720ac30bec27122f106b25c0023133e094bd2a2b06cc8d8785edb31e13c06d4516626df106b16225cc86dcccd3aa38b41254e3a433338f9cc364da3559103588f411a99ba4a96dffdc238a46f1e7be376485961e28377c8f751f02d487cb4ff9b0df2d77a7957d1c0901d6860582784bc079f50f89957cfc6428a9013950f19a4cb3ceb34bfbe6e1490257757bec9440f1df2193f47d73f86b6f2d458cd428ce2aea4add38c7a0861735add780fd5b783ffed79b0f94431651321757230093f152c3c6cd0543709b5b45d8754a1a6df7a117fd540d78e6d644c6d37c89884eedbb80457b03cfd7b0f4e377ef8ffd7a637fe639f21bbc8b4e08c6bf76a7c56131318b1d092a9687cab983a1eff0c1d72a288cf4f3d2e8fbb961');
INSERT INTO public.handoff_outbox VALUES ('01a2e13c-dbc5-7093-8cf0-c11b8dd2ec63', '46f71e74af4c827a4937959f5227a9b0', 2, 'U000000000000000000000000004e6f69', '\x01a12678b752c1e313cbdaefdb674d8301ee71ccd16cff44e1f3a0e5313a02003f35ec5ce6b0cd61754f68ee7007d92c7aa51877fb990e107d4f1b2db6e9f5532a830768d2dfa853adb830abc65fab0723c9a2a99b9c8bd2e90190770ff36088dd3742dd32a8e66a5f53d7cbe4363c982a993c0d1018a0480205d5140a062a2ed261bcf6edc4950dfc71548565fa04886670fab3803fe252d7269a8e38ec2ac3d83cdb7ba844314a302d094ed7596d081297a7ff57a516264669984a49acfe464077162521971cb14d67f69f89b3d6ba867136e22bc7785d887baf3666fd688c1f8b94c096c816c3abea4c6ca35374fad864f5546a5e4f624581a7e1836c001d0701599748ef1cd06d0c80b3d1f10d837c4255e946409593c2f55eb334c0c7cc63f87883b1ab405c2b0f7852c0ce8a01028b283cc4a487b3030652492198578b78b2eeb2bc526750e93ef17969973501edfe11674ad09bb01b8c2eff1fbfd90d5d29285da2ce8dba157eb42ebe5b4d45f03b596fd6381d8e3b883dd81c8498c06752c7c5a8c5c3fe9f936d9e59bea85ab99a92f2665c9fe972b4e720ae979046c1605f26cfa9ae6901c08ff5616a18daf54a749c659d9838120b13cde89ec20d481cf59db31eb0de362109d1435e16aea43adb15c7673d64022d7a0c0c77b064be136af28c0893d86d321fe32b530bb9fc5cfb9636689cfaf51e0469bc8df64441be1ef87fa7a610bdab6c90e72d6fe84421bd5159be13aac6753112e506f2a732f5176efb54b97bbb63d626494cf909a97516d90e6ba4d67982fe1ee62e9304ba9deb95e84032619f1730626bc281df2a47d5662d732e53999e45d57d8bee825b8b1c86f45467bf227f9c9eae7b6a2d49162518fc9d10a632b80b58ec367112cf27a85f392a2477b8acb97f6148bb4e7ee2af1282c364807ed5051da3c613a97e965f727f53b609a5b0d66da95b9915bc4518a0e2e722a84b8d227e98f66f9b498fda909d5e02aedd78f81409ff8365e552dd2ea1ecede3a3abb1162744846d05ecd1e98d8b20c092eb6fadf95943cc56f07efe23f3ab2bd156cf84d666f6c7a22da944717b60c3ba4ed3380a6a9d522373bfaa19ef8cfc94e7b1f9399b0f5acefc53b2eec8c606d5a5b3b55b7a9b1bade08c877531e524e1fbebe05daf9e061a7464b342929c34d66b20801a62dc62831a36e23c5b82fc9f50d3bf90b2816208b8e8ed72744f984d6345a458fab4a28c2293e321f03619e987829deba5d2913a2cbdaa73b589');
INSERT INTO public.handoffs VALUES ('01a2e13c-ce11-73b5-a895-7d5d4ce3430e', '46f71e74af4c827a4937959f5227a9b0', 2, 7690694319288274, 'U00000000000000000000000000536f6d', 'api', NULL, 109, 1799075188241, 1799075188241, false, false, 0, NULL, NULL);
INSERT INTO public.handoffs VALUES ('01a2e13c-ce43-7365-9af4-b08a5edbe802', '46f71e74af4c827a4937959f5227a9b0', 2, 7690694319288274, 'U000000000000000000000000004b656e', 'api', NULL, 112, 1799075188291, 1799075188291, false, false, 0, 1799075188331, 'api');
INSERT INTO public.handoffs VALUES ('01a2e13c-cdcd-717a-b233-c48f5c4da8e9', '46f71e74af4c827a4937959f5227a9b0', 2, 7690694319288274, 'U000000000000000000000000004d6169', 'api', NULL, 105, 1799075188173, 1799075191602, false, false, 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('9b712ea4-1603-5a84-a7b7-20a9dd623d24', 'chat.generation.v1', 'interactive', 'succeeded', '57c1de4b-226a-45a1-835e-602821cda296', NULL, NULL, '2027-01-04 15:06:40.613374+00', 1, 1, NULL, '2027-01-04 15:06:25.636989+00');
INSERT INTO public.jobs VALUES ('d986251b-9168-5606-90bc-eef83f37dd61', 'work.run.v1', 'long', 'succeeded', '57c1de4b-226a-45a1-835e-602821cda296', NULL, NULL, '2027-01-04 15:06:40.775347+00', 1, 1, NULL, '2027-01-04 15:06:26.280572+00');
INSERT INTO public.jobs VALUES ('b4e13c32-ea41-582a-bfcd-c6adceedb169', 'work.run.v1', 'cancelled', 'cancelled', '57c1de4b-226a-45a1-835e-602821cda296', NULL, NULL, '2027-01-04 15:06:41.421669+00', 1, 1, 'cancelled', '2027-01-04 15:06:26.422898+00');
INSERT INTO public.jobs VALUES ('4ff8f43e-b2a6-5ec8-a9ce-a5d368ab96db', 'automation.run.v1', 'scheduled', 'succeeded', '57c1de4b-226a-45a1-835e-602821cda296', '7c6ee8ed-aed8-4922-8708-16237277e9ba', NULL, '2027-01-04 15:06:42.056351+00', 1, 1, NULL, '2027-01-04 15:06:27.061184+00');
INSERT INTO public.jobs VALUES ('8014e0d4-8f9d-57a1-b836-6262c99d0bbb', 'chat.generation.v1', 'scheduled', 'dead_letter', '57c1de4b-226a-45a1-835e-602821cda296', '7c6ee8ed-aed8-4922-8708-16237277e9ba', NULL, '2027-01-04 15:06:42.069729+00', 1, 1, 'provider-refused', '2027-01-04 15:06:27.078273+00');
INSERT INTO public.jobs VALUES ('cb4fb7ce-2c11-51ea-a096-2d2c566b1b95', 'automation.run.v1', 'scheduled', 'succeeded', '57c1de4b-226a-45a1-835e-602821cda296', '2781be35-4ca9-4ab2-967a-ebf4448a597c', NULL, '2027-01-04 15:06:42.16006+00', 1, 1, NULL, '2027-01-04 15:06:27.177782+00');
INSERT INTO public.jobs VALUES ('59760464-07bd-5346-9771-dff96c9de992', 'chat.generation.v1', 'scheduled', 'succeeded', '57c1de4b-226a-45a1-835e-602821cda296', '2781be35-4ca9-4ab2-967a-ebf4448a597c', NULL, '2027-01-04 15:06:42.195329+00', 1, 1, NULL, '2027-01-04 15:06:27.206067+00');
INSERT INTO public.jobs VALUES ('0706d9f2-51ad-5bea-99d8-474d79042e0f', 'work.run.v1', 'long', 'running', '57c1de4b-226a-45a1-835e-602821cda296', NULL, '\x01a12678b7c44e63839d958a875fc673b6704940ccc7fb0bfba4921c741d33a775c3eae60bb1ee2300b3a397dd93074219b80e0faeffbf8265a809c29aad94d46822d8ae6289e8cd5865ead4599d04be75e02c8f164682b20ce2072c5b5dfd8e8a24097b9ef378effd70c5d5383b5710634e5eb30bbf618a60e119c8faa44f1c0e9dfd8e75bf986a14452d5dedb305ac6a316d85873e5ac75fb089546f09b0d435c549f5d9d4dde4e2c87f26afab8a1f72904cb2c3c636e709115d3da337c2cf', '2027-01-04 15:06:46.698639+00', 1, 1, NULL, NULL);
INSERT INTO public.jobs VALUES ('7e866f49-d84c-53dc-980f-c09f393dae81', 'automation.run.v1', 'scheduled', 'queued', '57c1de4b-226a-45a1-835e-602821cda296', 'e8b61e9e-16f5-48c3-84f2-5ed44b272511', '\x01a12678b792bab6920d95542a6f7f3825f6af737678d1689077054e1d7c55208460641ddbfdea0eab522636c6c3c05c4f47a9248c11641e33d314feb6251426325f7184570854857bc692258b01c654cba6fa3e29c44fd1865ccdd35ec12fdb2d6ad6fbee64d76508fdf7f180f1d9227d3c03ed538072f1b55bbc73194f22393e3dcff15f2a4219f6945d30ba18870155a8d9a1cb0f697e78b604d987bd634ed8bd71a6c09361456e545cf37661c2dff407c0e89d9f33899e36c1071247821beea39015d142c2212c46cf75bff7746797bfc2f0ef36', '2027-01-04 15:06:31.792909+00', 0, 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('402feac8-d9f1-58d9-bb7d-5eca8f4eca36', 'chat.generation.v1', 'interactive', 'queued', '57c1de4b-226a-45a1-835e-602821cda296', NULL, '\x01a12678b7d4a57437f4cc875bedc96ca0bf8b2549de38215a3dd07c33c68b24c476d3814619793a3236cf8f2548f3bae089b89ca74e549b7153d6b21ad23a137cbeda8d99f3ef2ea191b2e129e34cf81b332f91d15003e241700c1a06efa455e409780396fbc3927374d96aa7ac0fb8ce03b0a8aa0cb803f60795edb8033d07c384be3dd231246ed08827027f7729dc81dc3c06286117af3b912f0fd6d20625adc6fc7b83e415434444338d7aedc9c07aeb04eb86205b677e02638bbdc579d01e70d8c98620586d6476e46dd95959bfa0c4c5f33c7736090479711c21c731d03d1d937b49d0b5b09312a59b05cca836ecfa039c10ad46437d0af9271a0c6b683f58520971737b9e01b1ec1c9f230bac2503ff43dc6a405056361fbcab47790d70c4bb82d852e12961263af9031a56a85c1dec7b0ba602de6d628a0bf34219cab135456c1bfd81532e1ade63c56d766e5980bce50338c80c84b0dfa1d81ae5cad5988301dda16c19c93cfb33ba316b98961db257153da6f12561d6ac5f', '2027-01-04 15:06:31.818941+00', 0, 0, NULL, NULL);
INSERT INTO public.key_holders VALUES ('634d58f2-26f8-4fea-b41a-1d84baff6610', 'worker', '{a12678b7}', '2027-01-04 15:06:49.500267+00');
INSERT INTO public.key_holders VALUES ('38b99dc9-782d-4f62-b3cf-8e5b274b1892', 'scheduler', '{a12678b7}', '2027-01-04 15:06:59.960631+00');
INSERT INTO public.line_accounts VALUES (7690694319288274, '46f71e74af4c827a4937959f5227a9b0', 2, '57c1de4b-226a-45a1-835e-602821cda296', '\x01a12678b79b74ebe579f1d424e44f6f097db1ec12e0ce5ae649761b4c7a03cbea13433be07d54a66c00edd139f8b56e4cbd26fb8d2e1b822650f9a168ea07b0fc311fa136a2f8e29db1484956ba9fd08575f887736d2a37fbaa19e780edb22c155c7d3451eb1d0616f83a34c2421790195fa07017a667d7ee3768f0af80d91c609cae79a50392fc97d49cb52c1c80cfe5f79a2f7842852d07ed54c40211556ee0f43e5a747090d3f808b5c34cc71ef71dc5bf0c2c1f129124aeaf1c526ec6398cce88cee06337a4eed6a412463e44851697f01be44cd1d60c0d7307773d9390e8c5b3de8f7c2af76362ae5600ce519eb0fecd40c037ddda3fcac6b5d8a017f2025724c90320ca074e461968ac1e1373ecd362f102e7925cdcd64909797956bec167e0937d1f1e0141d6bfc4a1b30f96fe585014b5230b8189f0171b61d0836c9a2e031be995c38e5d05bcc84ed6fe57b8aafd694cbc0520455db9d5361e52e1a1d62829369ff8b5516d45b344cd9d8613f88a37f8cf0a4959bec5cb84bf1136a4129ebef985e4edcd15261277fdc3c9b5cb5b6d678ef0849e6d2187467da52f0bf213b85a2efdd2b81d699841732acf43581db74b48c3faa57f2ccb943084d2dd535e4c753b2c8cd571fbbe6af68eecb299e9ac4268de28826e5b68d3187656382f8e5f5a4c28ecab3e807319f7d450895ee6ee76d55b56d3ecb6b8b4a96818618896cfb67f514aaf57452cba749814edd89fd32840c3c112903f996ffcb9e58c9f732c08a366219d26a440342b008c9f43c92ad1b7b0e891d95c86977065c23d4a71b43328df953344aa074c8bfc32497d57d8fd344b520f34917e17fc204bc02a756f14efd2209ce45150bb748ddf59c6f511826416812903939dd45e7d30af7e463b454fd150e50522356fd2b03cfc4760d3836cbc687a11c46fafbe1ed1a95bef101d57543c7199b05e4b04ad890cd72605261f5c813f366ab072c082f245ea10d621ba593ae97457e845329785b18eff1f7c1941194c5e78bf71a6ebfd5dade63433c8e3e10442fd3a84f26d99b6b3d04cefe4f04c8d94c40e24ff87a131f578a881c47a661c45aa396fd66493e4fef39c9c69e6b217e1339a35f2c6fa2f392541ab86', '8d8e55f8-c3f3-4f2c-b21b-7da531bc1f51', '2027-01-04 15:06:25.042606+00', '2027-01-04 15:06:25.042606+00', NULL);
INSERT INTO public.line_accounts VALUES (76505666776227, '316f05347011ab2790b76dda4fe4b487', 7, '57c1de4b-226a-45a1-835e-602821cda296', '\x01a12678b7e7f82aa1c2b7a7563585c63a7deabef176733bc76c9024a85f67b9fbfca1194d9e659a07523ec3b0cad40bf119ed65ad73911b93c8da5b3ab1349efe157870c84842e3d145d500f47753ce8927eec2990a55071302355f87638a1a06c2bf031c2f5aca8a45399196261c12e38c1349f2e21039da49778efbcf325ca3488d5ef2b41c8b73892ad402d86241805c71aefce83cb1599b6883c31e9186d134515bb5bb16cf4ea1c753d35c7f11d55192bf3cfed7a25d9f9e103617ddae8f9a3cdf9b8efa5efab456c114ed1dfb2d14993654407847f4fa04d04d6d2a5b3e416ea85d817c2a6aa7677fbce479fe55ae4ca04b2a524473a165cf6e04cd17d2139f25cf25ee84e20fe00c67ba00fcbfbdd47828a7483fb987aaff88e251bf62880271b8699b5539bdfd5b1e33a94cf0e20ecb81b8f52dd1f0684224acbaac5ecf75abd60cfc28d134245e6167de138f93019b977af52fcbdd66f1921f9b92da2f210858287db28188dfc1ff22b7925926b49f3b21dd7a6678054f072d32f56cf51e81438fda9382adb251d293eae7f06156159bf3fe1cf5cc153239fe623c1c4a5b2cec6efe64e532103a9fd96667024d4e83ca1ec6df92206c895cd407e16298cc27995c84021ec59168821047f1ebf13b837ed98450f6b72bd2d4d1c18e79201da96bea69207fb640512cca35a74596a7b49e4206959acee3f890140325763bf6f81f35eb2b9b51e72cdc19cd6e0d7b538088918a34949fbe2d4d9058c492345f77de1f2f45a08e0236b58ba9f15d7992f4402c5d7a336de5c2a7c0c809886fc56f1e46164a5d1fa57eea57115c449d0b63bd882f176a499ab4b4893c083ba2fd57df173a69d65902ced0a58127d1d42afd518885b7469b49d66906c021522ff413cd6e41e9bd02e5e1201367ded6076bfe3abc9122a1b96eeeb64bb53531409d22e8882a23a044aa6e28c71bdea2514f39a18d16cc06d598eaf99b252ff8058a41c3f6d49eee6ed4f2589725528ba238672d464b1b64326c37959ca9525cad5190a6b0db5c0848ae2696dd1128bb71f3e310625ab3f927c96389e01f2e073b0ad54d3e38ffed21b443ee50b04f5461bcd68beb9c1750de55', 'b6c66eb2-d933-44d8-9b7e-820d904a32eb', '2027-01-04 15:06:25.018189+00', '2027-01-04 15:06:30.583137+00', NULL);
INSERT INTO public.line_chats VALUES ('316f05347011ab2790b76dda4fe4b487', 'U000000000000000000000000506c6f79', 'user', '2027-01-04 15:06:27.388866+00');
INSERT INTO public.line_chats VALUES ('46f71e74af4c827a4937959f5227a9b0', 'U000000000000000000000000004d6169', 'user', '2027-01-04 15:06:27.525437+00');
INSERT INTO public.line_event_counts VALUES ('46f71e74af4c827a4937959f5227a9b0', '2027-01-04 15:00:00+00', 1);
INSERT INTO public.line_event_counts VALUES ('316f05347011ab2790b76dda4fe4b487', '2027-01-04 15:00:00+00', 1);
INSERT INTO public.line_faults VALUES ('3076472f63de0064a57c6a98df340820', 'signatures', 'If the channel secret was issued again, save the new one as channelSecret. Until then, LINE''s events are refused', '2027-01-04 15:06:25.124562+00');
INSERT INTO public.line_hash_copies VALUES ('3076472f63de0064a57c6a98df340820', 1, 6137823, '\x01a12678b764f22e41dc053170ce28e57e0290c741182e97e3663a706ba9c782077dda6880a21cedf01293849467dfd3d8763c083fedcea3ce8862a34721c14c3c39df394d42c41f317ed8d8783f806f6ec806016ad506a92a67a35d3460cddf563c7c4617168d50863c0de0a9c720b6ddcc0cbbdaf19c35fd47e7926fea278a52e835b283d9b2c77b6c80ff7bc8d2a9ab2b0c6f4bb786cac774ae9e77892c10ddc8da322fb6aad7057e9d68cd87f2d25022a3f98c6c6e4b7e2521f1b0b3e9accc4fab7d19570d9415ece127ca9c9c015a668dff5d703e9770a683eeb2b693db18b3e30607733a7b9930dc64c44758b59556a20995af36f66be64d3c6f74ee3bd13e962de9ae961d4dd9140c16aa43e9652ded67414d9042479375daf0c66140029e34c3d587f8fa34c3081143110103d6733eec27e611add8fca909cdb79543b80787407e342de247c6a1e2364b527cf5c2eefbfdcc32d5bb1c493c2752fb07f45088aa5d59d544ac71b91bde9008a1901cbdd3dfdbb9f871187f8a251e71f6683d8c18953acc1ec4d32d9db47d3c2d83cfc8603580e0a98ed50fda21e52f394645d51f1e42a33ae04ad9ce9e1a8793f6e7dc24c72ccd967df38ed2c49ab5550317b4e2684942613db9aae3ec375e2a4a8b6d192c11c7962532c435bd4c0fec1a430059c36301614569d44e299742c0f3dacaf9171a8d77d337385a825bf0788b8b52cc9561596879f79432a1601182d87291b96f1aa1c6f03105d8e12536458760788017274ddb2cefabd70cc467037314dd72847147711b3bf53c', '2027-01-04 15:06:25.123371+00');
INSERT INTO public.line_turns VALUES ('01a2e13c-ca47-7487-b4a3-4a10b5a1208b', '46f71e74af4c827a4937959f5227a9b0', 'U000000000000000000000000004d6169', '898115126986242678', '\x01a12678b770887f1f0395917c6368c7e801c843585da2ce93a740f1868df779fea5d60744636a502b86ae6cb0c73c6048dd2fe943a39e6c45c1', '2027-01-04 15:06:27.525437+00');
INSERT INTO public.line_turns VALUES ('01a2e13c-cd7a-76c5-9a26-5d6d55df4517', '46f71e74af4c827a4937959f5227a9b0', 'U000000000000000000000000004d6169', NULL, '\x01a12678b77730e5e493da29dcacf6bcbfadd5e252927a2c95b26b90d6454b42b8f0f15825b186b64216d7ad95aa4bf2c211cd4bd367ad2bfc2383051892e0e59f2b13bc', '2027-01-04 15:06:28.195359+00');
INSERT INTO public.login_tries VALUES ('\x5fac1ae765d4833ba00a37c1b2db677c8e4fe1d11568cb0a58e52767e39541cb', 1, '2027-01-04 15:21:25.323057+00');
INSERT INTO public.login_tries VALUES ('\x52579f5dd420f7ab7590d737a27881b48f7853f8444dd3f5a5af9825b0ce7fc3', 1, '2027-01-04 15:21:25.327338+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES ('06ce1545-9b7a-4090-b008-133c7e7454ab', 1, '57c1de4b-226a-45a1-835e-602821cda296', 'line-fault:3076472f63de0064a57c6a98df340820:Signatures:499743', 'line-account-fault', '\x01a12678b70f6e2fc52fc6738b673600036f66880cfb9610c1b0e993b194a758058c7a0e45e7f70c6316e181fef7e7d97ce0e9d4b46c81688b23ea808df578d3cf81af46919157ea8bf30f0db56d7218c3ef4630c72b897696895fcf94c6db26064e6e7747a370068327446a9b354eec735c8614369b40712146372c57d9d7d3686d08c49ec5d0385a3313bea6406f5bb96c22c5c7f0257eb845a92d422bd4812e79269a3e3ec3b776018e6f78563031feabfb30edc4c5952a6b6587582acef046252d6909336edd6926cc104fac05654cdc3841ccfc4ca88cdfedc676e34108adfefda3782a624d12c1a0efaa8cc79352fe0d00', '2027-01-04 15:06:25.139+00', NULL);
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES ('8a479684-0496-478a-903c-d762c153234b', 2, '57c1de4b-226a-45a1-835e-602821cda296', 'automation-run-failed:7c6ee8ed-aed8-4922-8708-16237277e9ba', 'automation-failed', '\x01a12678b74e646ea97730c5eed81c191d7624e20ac78454a49135eb13c59f60c3cfc55adf40c990cba005c559f6317fa55607d20eb46cd3b98e7cde662e56f9c5a37de9e3ca82acda27346539e2f10a0be66224421b83f44ed8369baf850994c4faaaa29629396a309bd92dac6f70cf398c761ba7805133669b8f8d3f22e3feeeaa30bc3b06db49358841cd7bd2da64f10219a5fe4a185ff1b9b90c1c65dcdb7af43c7bf493951bb75e9cb8b10a26feb4b26437527384dfea6344cd21b0c95aceb4da5601c4d06234', '2027-01-04 15:06:27.087+00', NULL);
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES ('ffe8f234-07d4-4eaf-9758-28ddd173135c', 3, '57c1de4b-226a-45a1-835e-602821cda296', 'automation-run-failed:2781be35-4ca9-4ab2-967a-ebf4448a597c', 'automation-failed', '\x01a12678b75a54af3daae30b7c0d777d5be3a929417f333300d218ee9caf337cd8c7af21b5125d2476d77f1864a1027300dbc5e9e6f9f18c0df3d28dfd2312f74f43b2417ed33682f23d31a24ff4b250290318036c8b1d0ecba757ed93b15a940bdf781db21b9f0af3cfd837a7aa082e3a81dbb3106e1b9fe7d83afe450fd8ba8f4fd6c73918d0e5abd8e1b9ff3027cba923a790489c15617db5', '2027-01-04 15:06:27.239+00', NULL);
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (0, 9, '2027-01-04 15:06:37.52329+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (1, 10, '2027-01-04 15:06:37.52329+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (2, 11, '2027-01-04 15:06:37.52329+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (3, 12, '2027-01-04 15:06:37.52329+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (4, 13, '2027-01-04 15:06:37.52329+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (5, 14, '2027-01-04 15:06:37.52329+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (6, 15, '2027-01-04 15:06:37.52329+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (7, 16, '2027-01-04 15:06:37.52329+00');
INSERT INTO public.personas VALUES ('7b4a7765-7cf0-4b0f-8494-a301e46e7d75', '57c1de4b-226a-45a1-835e-602821cda296', '\x01a12678b7013756e87470f7a4045b1397bf4816b635cfb92c6bf983aaa73cc67f4647b510bff1bc91a6cc27d804ac5752fa0f4d928318a51658fa3058a94f9e72c03662241419a196e099c555f525dc66b0124d439e5aed03cd30d8ae9c58886ee6784c1a56571510253c', '2027-01-04 15:06:25.491153+00', '2027-01-04 15:06:25.491153+00');
INSERT INTO public.preferences VALUES ('57c1de4b-226a-45a1-835e-602821cda296', '\x01a12678b74a98e522f38525ec85da0950ea224d3531b7e0bd4e8e89716325bceeb932a5f1cce6cb7c16958e38a50fb5783909ad105040a245298989161aa27def14e41eea503219262abd95c61fa5b825f0c0580d05f3dd95a422f968b2c63c0bbde61912e0f016664efc7a7df438398f62d826484e47d18bfe0566f464e6c241f29d');
INSERT INTO public.providers VALUES ('ollama', 'ollama', 'http://127.0.0.1:24726/v1', '\x01a12678b74e3f01f45bf403f2a2b9e291a4dcfa567aad974998bab3ab9341524b2b1545e6c546490544ad03f5f9b52782b18ae8');
INSERT INTO public.tokens VALUES ('bcf97f41-481e-4ba5-b964-dfea4ccefa55', '57c1de4b-226a-45a1-835e-602821cda296', 'password_link', '\x44d52884294192b371521955b5905d66f1bbfed093418ba616864883358e6da4', 'lwp_yNZBF3RY', '', '{}', '2027-01-04 15:06:24.970777+00', '2027-01-07 15:06:24.970777+00', NULL, NULL);
INSERT INTO public.tokens VALUES ('1f00588b-f681-4f92-a167-1aeae5a51fe5', '57c1de4b-226a-45a1-835e-602821cda296', 'api', '\x16aceae43418dec142d0bada0db8129b9d53a84ea554814c8cf55cf10dfab088', 'lwk_qxRTboHJ', 'First token', '{}', '2027-01-04 15:06:24.953613+00', NULL, '2027-01-04 15:06:25.015956+00', NULL);
INSERT INTO public.users VALUES ('57c1de4b-226a-45a1-835e-602821cda296', 'admin', true, true, NULL, NULL, '2027-01-04 15:06:24.952447+00', '2027-01-04 15:06:24.952447+00');
INSERT INTO public.users VALUES ('9acd38ef-216e-4160-a694-1588c317707e', 'ann', false, true, NULL, '$argon2id$v=19$m=19456,t=2,p=1$5SR2SWQih8XSwjBqRH3Olg$58zOq9iA7w2bCoUzGYZU4r2AUpg172nB3QEGBI6lrdY', '2027-01-04 15:06:25.310896+00', '2027-01-04 15:06:25.310896+00');
INSERT INTO public.work_access VALUES (true, true);
INSERT INTO public.work_discarded VALUES ('16fd8271-ccbe-4da6-ab0c-0f7ea49c7969', '57c1de4b-226a-45a1-835e-602821cda296', '2027-01-04 15:06:26.402015+00');
INSERT INTO public.work_messages VALUES ('01a2e13c-c454-73f3-af1b-2343d08dda9e', '238b0148-7026-4f01-bdaf-466c35e44a69', 0, 'c51ded57-5953-4560-94d9-352b0c6c9d40', '\x01a12678b734a5d8caf4df95f1bd761f11d4cc5317d3ed83e06eccc7ef5c4f6de40177904112e8d08d9d46a4b8b86beb3c30493958c079fece7231a070dbb15affba5547b292488f4c5dcf77dc980799b99fd930e78f574426e9a0c0813718677cdbc7f021842fff', '2027-01-04 15:06:25.727833+00');
INSERT INTO public.work_messages VALUES ('01a2e13c-c4b7-71fb-a77b-a8fc5c5ebb23', '238b0148-7026-4f01-bdaf-466c35e44a69', 1, 'c51ded57-5953-4560-94d9-352b0c6c9d40', '\x01a12678b773b9fd51e7857d57d3d66506bbb7004075592844ea042c698c6bcb1e114c589ec028668b7a7304bb4542855592716d6e00353a7cfe23a53fcb78b7af4330407e45ef65aec282585ec9a3e4c3ad2e224835310f231c8d174aa5c69debe9db089a9329269d76c7902bf6933177037e62df6bb58a9a76e9b108cfb16a2a40be2c9905c85efc2fc8b03566867c632154eca34d8314b153b35b16df955bebe054e345f53b3d7dd2e1d07571ca4b2ff085e61f81bf78183003cdf928e15f207d3e0b13470396b0ab76cfa6f5cd0047a2ac5d69f93a472389d2a68663943b6c9e912f8e92a75fde942cffc7fce2e5595fde368789b5087f6460eb7145', '2027-01-04 15:06:25.840775+00');
INSERT INTO public.work_messages VALUES ('01a2e13c-c64f-706a-ae14-a831f0dd74d7', '238b0148-7026-4f01-bdaf-466c35e44a69', 2, 'c51ded57-5953-4560-94d9-352b0c6c9d40', '\x01a12678b78a1b43abdc929235aec59fa9ee92ed2cf9e6ea42e00597aa4c01107bc29bf919077767bca9780aaba11586eed3df93675e08221444609bf4f3020915ca77087cbeca1f71a20a52d909e6a6a0547a0386deb2e6aab91613f3c9a4edc3ef3a1abcca91348bc68b226d2db4030f78e459debb0137e8ebf1deb5ff26b71b9c2c3667b2d9c14975ed36e0bbb73ee56a78e6f809fa7f4da37f54c15b40e2af15304f77717d088545dc62483ff32ca503dbe813ffad9d7a62d8fc9371500d6abfca8d90170f9b4402e9e537fdd531d9b2', '2027-01-04 15:06:26.238763+00');
INSERT INTO public.work_messages VALUES ('01a2e13c-c66a-7339-8aab-4d9be8ea2600', '238b0148-7026-4f01-bdaf-466c35e44a69', 3, 'c51ded57-5953-4560-94d9-352b0c6c9d40', '\x01a12678b7a72ef35f3f38d6cd05e6ae0a264327e3ed5a778457a9f05d60e7286dadcd61116695538f3fb79b477ee0cef4ceac073eef9717515de35b14aa4f1575ec4ef2f2f49ea917b066e6279c56adbd0adbccc78f007734dbdf240d86294beba0a2d1d810', '2027-01-04 15:06:26.280572+00');
INSERT INTO public.work_messages VALUES ('01a2e13c-db89-7723-bc49-a7c40c514d2a', '1c67c5c6-3d02-40cb-bbd4-dad70519cdcd', 0, 'a1cdcff8-013d-4ece-97c0-b11d20049380', '\x01a12678b78ce701f5743b310a2131338aa3e87dbdb759085ac71d8c260ff7501532c9a3d4cec1801b6f5ad3e2716bddad7e2236790de59a051b7bc38fa6b1cae754e532ae1328608519d6f9ddf5ef2bad57d21e6ce925913033009f0fecaab04da0bee65b94494e', '2027-01-04 15:06:31.681198+00');
INSERT INTO public.work_policies VALUES ('b875d669-756e-4471-b310-d51ed0d6494b', 'Offline', '{}', '2027-01-04 15:06:25.706313+00', '2027-01-04 15:06:25.706313+00');
INSERT INTO public.work_previews VALUES ('238b0148-7026-4f01-bdaf-466c35e44a69', 'd537692f-1cd1-4f95-addb-6cd6daaef0c6', 'running', '2027-01-04 15:06:44.480595+00');
INSERT INTO public.work_retention VALUES ('57c1de4b-226a-45a1-835e-602821cda296', 30);
INSERT INTO public.work_runs VALUES ('c51ded57-5953-4560-94d9-352b0c6c9d40', '238b0148-7026-4f01-bdaf-466c35e44a69', 0, '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', 'completed', '\x01a12678b700a7e6802855c843b5dcb51a3a967e053ca23e8ef65a33ceab40c29bca271952be11410e353090e564cf9d44e9f12ca0ed6322fd3c54bd3df9b1c4b77641de63a8711f267feef70fbb7e3081c05af059f4c4a6cdabd27246a5b9cf56275d48fd2761a8a8bec90cf1b444023967d1b62bea2b7dfba507cd', '2027-01-04 15:06:25.727833+00', '2027-01-04 15:06:25.776819+00', '2027-01-04 15:06:26.280572+00');
INSERT INTO public.work_runs VALUES ('a1cdcff8-013d-4ece-97c0-b11d20049380', '1c67c5c6-3d02-40cb-bbd4-dad70519cdcd', 0, '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', 'running', NULL, '2027-01-04 15:06:31.681198+00', '2027-01-04 15:06:31.701606+00', NULL);
INSERT INTO public.work_tasks VALUES ('238b0148-7026-4f01-bdaf-466c35e44a69', '57c1de4b-226a-45a1-835e-602821cda296', '\x01a12678b7774dcbe92d5ae15f40975e86758ec758d546b34006aacb73a0135b0e3dd441ed777ce36d534b1fe2849c9863a50ea15f350b4e2e3c65', '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', 'b875d669-756e-4471-b310-d51ed0d6494b', false, false, 4, 670, 8192, '2027-01-04 15:06:25.727833+00', '2027-01-04 15:06:26.280572+00');
INSERT INTO public.work_tasks VALUES ('1c67c5c6-3d02-40cb-bbd4-dad70519cdcd', '57c1de4b-226a-45a1-835e-602821cda296', '\x01a12678b793c7b4a02db34c64147fbbad8ad5f49e459acc222c5d6b3a23dc742661282525fa5743f1d6ce2c8a39eae77e27f49ab9c141ce55a66d', '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', NULL, false, false, 1, 104, 0, '2027-01-04 15:06:31.681198+00', '2027-01-04 15:06:31.701606+00');
INSERT INTO public.workers VALUES ('af2ed1ac-53d2-40bb-89fb-693d81b81a7e', '2027-01-04 15:06:37.52329+00');
SELECT pg_catalog.setval('public.deliveries_position_seq', 6, true);
SELECT pg_catalog.setval('public.notifications_position_seq', 3, true);
SELECT pg_catalog.setval('public.partition_leases_epoch_seq', 16, true);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.ai_reply_counts
    ADD CONSTRAINT ai_reply_counts_pkey PRIMARY KEY (webhook_id, user_id);
ALTER TABLE ONLY public.auto_responses
    ADD CONSTRAINT auto_responses_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.automation_days
    ADD CONSTRAINT automation_days_pkey PRIMARY KEY (automation_id, day);
ALTER TABLE ONLY public.automation_runs
    ADD CONSTRAINT automation_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.automation_traces
    ADD CONSTRAINT automation_traces_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.automations
    ADD CONSTRAINT automations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_messages
    ADD CONSTRAINT chat_messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_messages
    ADD CONSTRAINT chat_messages_session_id_position_key UNIQUE (session_id, "position");
ALTER TABLE ONLY public.chat_sessions
    ADD CONSTRAINT chat_sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.delivery_turns
    ADD CONSTRAINT delivery_turns_pkey PRIMARY KEY (webhook_id, destination, chat, "position");
ALTER TABLE ONLY public.encryption_keys
    ADD CONSTRAINT encryption_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.handoff_offers
    ADD CONSTRAINT handoff_offers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.handoff_offers
    ADD CONSTRAINT handoff_offers_webhook_id_user_id_key UNIQUE (webhook_id, user_id);
ALTER TABLE ONLY public.handoff_outbox
    ADD CONSTRAINT handoff_outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.handoffs
    ADD CONSTRAINT handoffs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.key_holders
    ADD CONSTRAINT key_holders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.line_accounts
    ADD CONSTRAINT line_accounts_pkey PRIMARY KEY (line_oa_id);
ALTER TABLE ONLY public.line_accounts
    ADD CONSTRAINT line_accounts_webhook_id_key UNIQUE (webhook_id);
ALTER TABLE ONLY public.line_chats
    ADD CONSTRAINT line_chats_pkey PRIMARY KEY (webhook_id, chat_id);
ALTER TABLE ONLY public.line_event_counts
    ADD CONSTRAINT line_event_counts_pkey PRIMARY KEY (webhook_id, hour);
ALTER TABLE ONLY public.line_faults
    ADD CONSTRAINT line_faults_pkey PRIMARY KEY (webhook_id, kind);
ALTER TABLE ONLY public.line_hash_copies
    ADD CONSTRAINT line_hash_copies_pkey PRIMARY KEY (webhook_id);
ALTER TABLE ONLY public.line_turns
    ADD CONSTRAINT line_turns_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.login_tries
    ADD CONSTRAINT login_tries_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.notifications
    ADD CONSTRAINT notifications_user_id_dedup_key_key UNIQUE (user_id, dedup_key);
ALTER TABLE ONLY public.partition_leases
    ADD CONSTRAINT partition_leases_epoch_key UNIQUE (epoch);
ALTER TABLE ONLY public.partition_leases
    ADD CONSTRAINT partition_leases_pkey PRIMARY KEY (partition);
ALTER TABLE ONLY public.personas
    ADD CONSTRAINT personas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.preferences
    ADD CONSTRAINT preferences_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.providers
    ADD CONSTRAINT providers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.work_access
    ADD CONSTRAINT work_access_pkey PRIMARY KEY (is_only_row);
ALTER TABLE ONLY public.work_discarded
    ADD CONSTRAINT work_discarded_pkey PRIMARY KEY (task_id);
ALTER TABLE ONLY public.work_messages
    ADD CONSTRAINT work_messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.work_messages
    ADD CONSTRAINT work_messages_task_id_position_key UNIQUE (task_id, "position");
ALTER TABLE ONLY public.work_policies
    ADD CONSTRAINT work_policies_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.work_previews
    ADD CONSTRAINT work_previews_id_key UNIQUE (id);
ALTER TABLE ONLY public.work_previews
    ADD CONSTRAINT work_previews_pkey PRIMARY KEY (task_id);
ALTER TABLE ONLY public.work_retention
    ADD CONSTRAINT work_retention_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.work_runs
    ADD CONSTRAINT work_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.work_runs
    ADD CONSTRAINT work_runs_task_id_first_message_key UNIQUE (task_id, first_message);
ALTER TABLE ONLY public.work_tasks
    ADD CONSTRAINT work_tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX ai_reply_counts_day_idx ON public.ai_reply_counts USING btree (day);
CREATE INDEX auto_responses_line_oa_id_id_size_keyword_bytes_idx ON public.auto_responses USING btree (line_oa_id, id) INCLUDE (size, keyword_bytes);
CREATE INDEX automation_days_day ON public.automation_days USING btree (day);
CREATE INDEX automation_runs_automation ON public.automation_runs USING btree (automation_id, status, scheduled_for);
CREATE INDEX automation_runs_deadline ON public.automation_runs USING btree (deadline) WHERE (deadline IS NOT NULL);
CREATE INDEX automation_runs_delivering ON public.automation_runs USING btree (id) WHERE delivering;
CREATE INDEX automation_runs_line_user ON public.automation_runs USING btree (line_user_id) WHERE (line_user_id IS NOT NULL);
CREATE INDEX automation_runs_user ON public.automation_runs USING btree (user_id, status, scheduled_for);
CREATE INDEX automation_traces_line_user ON public.automation_traces USING btree (line_user_id);
CREATE INDEX automation_traces_session ON public.automation_traces USING btree (session_id) WHERE (session_id IS NOT NULL);
CREATE INDEX automation_traces_task ON public.automation_traces USING btree (work_task_id) WHERE (work_task_id IS NOT NULL);
CREATE INDEX automations_due ON public.automations USING btree (next_run_at) WHERE (next_run_at IS NOT NULL);
CREATE INDEX automations_user ON public.automations USING btree (user_id);
CREATE INDEX chat_sessions_idle ON public.chat_sessions USING btree (updated_at) WHERE (NOT pinned);
CREATE INDEX chat_sessions_persona ON public.chat_sessions USING btree (persona_id) WHERE (persona_id IS NOT NULL);
CREATE INDEX chat_sessions_user ON public.chat_sessions USING btree (user_id, updated_at, id);
CREATE INDEX deliveries_dead_at_idx ON public.deliveries USING btree (dead_at) WHERE (dead_at IS NOT NULL);
CREATE INDEX deliveries_webhook_id_destination_can_wait_due_at_idx ON public.deliveries USING btree (webhook_id, destination, can_wait, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX deliveries_webhook_id_destination_parked_at_idx ON public.deliveries USING btree (webhook_id, destination, parked_at) WHERE (dead_at IS NULL);
CREATE INDEX deliveries_webhook_id_position_idx ON public.deliveries USING btree (webhook_id, "position");
CREATE INDEX handoffs_ended_at_idx ON public.handoffs USING btree (ended_at) WHERE (ended_at IS NOT NULL);
CREATE UNIQUE INDEX handoffs_partition_webhook_id_user_id_idx ON public.handoffs USING btree (partition, webhook_id, user_id) WHERE (ended_at IS NULL);
CREATE INDEX handoffs_user_id_webhook_id_started_at_idx ON public.handoffs USING btree (user_id, webhook_id, started_at);
CREATE INDEX handoffs_webhook_id_id_idx ON public.handoffs USING btree (webhook_id, id);
CREATE INDEX handoffs_webhook_id_id_idx1 ON public.handoffs USING btree (webhook_id, id) WHERE (ended_at IS NULL);
CREATE INDEX jobs_due ON public.jobs USING btree (lane, due_at) WHERE (finished_at IS NULL);
CREATE INDEX jobs_finished ON public.jobs USING btree (finished_at) WHERE (finished_at IS NOT NULL);
CREATE INDEX line_accounts_owner_id_idx ON public.line_accounts USING btree (owner_id);
CREATE INDEX line_chats_heard_at_idx ON public.line_chats USING btree (heard_at);
CREATE INDEX line_chats_webhook_id_kind_heard_at_chat_id_idx ON public.line_chats USING btree (webhook_id, kind, heard_at DESC, chat_id);
CREATE INDEX line_event_counts_hour_idx ON public.line_event_counts USING btree (hour);
CREATE INDEX line_turns_webhook_id_said_at_idx ON public.line_turns USING btree (webhook_id, said_at);
CREATE INDEX line_turns_webhook_id_user_id_id_idx ON public.line_turns USING btree (webhook_id, user_id, id);
CREATE INDEX login_tries_reset ON public.login_tries USING btree (resets_at);
CREATE INDEX notifications_user ON public.notifications USING btree (user_id, created_at);
CREATE INDEX personas_user ON public.personas USING btree (user_id);
CREATE INDEX tokens_user ON public.tokens USING btree (user_id, kind, created_at);
CREATE UNIQUE INDEX users_username ON public.users USING btree (lower(username));
CREATE UNIQUE INDEX work_policies_name ON public.work_policies USING btree (lower(name));
CREATE UNIQUE INDEX work_runs_active ON public.work_runs USING btree (task_id) WHERE (finished_at IS NULL);
CREATE INDEX work_tasks_stored ON public.work_tasks USING btree (user_id) WHERE (NOT is_automated);
CREATE INDEX work_tasks_user ON public.work_tasks USING btree (user_id, updated_at, id);
CREATE TRIGGER discard_workspace AFTER DELETE ON public.work_tasks FOR EACH ROW EXECUTE FUNCTION public.discard_workspace();
ALTER TABLE ONLY public.auto_responses
    ADD CONSTRAINT auto_responses_line_oa_id_fkey FOREIGN KEY (line_oa_id) REFERENCES public.line_accounts(line_oa_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.automation_days
    ADD CONSTRAINT automation_days_automation_id_fkey FOREIGN KEY (automation_id) REFERENCES public.automations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.automation_runs
    ADD CONSTRAINT automation_runs_automation_id_fkey FOREIGN KEY (automation_id) REFERENCES public.automations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.automation_traces
    ADD CONSTRAINT automation_traces_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.chat_sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.automation_traces
    ADD CONSTRAINT automation_traces_work_task_id_fkey FOREIGN KEY (work_task_id) REFERENCES public.work_tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.automations
    ADD CONSTRAINT automations_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.chat_messages
    ADD CONSTRAINT chat_messages_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.chat_sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.chat_sessions
    ADD CONSTRAINT chat_sessions_persona_id_fkey FOREIGN KEY (persona_id) REFERENCES public.personas(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.chat_sessions
    ADD CONSTRAINT chat_sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.line_accounts
    ADD CONSTRAINT line_accounts_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.users(id) ON DELETE RESTRICT;
ALTER TABLE ONLY public.notifications
    ADD CONSTRAINT notifications_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.personas
    ADD CONSTRAINT personas_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.preferences
    ADD CONSTRAINT preferences_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work_messages
    ADD CONSTRAINT work_messages_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.work_tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work_previews
    ADD CONSTRAINT work_previews_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.work_tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work_retention
    ADD CONSTRAINT work_retention_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work_runs
    ADD CONSTRAINT work_runs_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.work_tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work_tasks
    ADD CONSTRAINT work_tasks_policy_id_fkey FOREIGN KEY (policy_id) REFERENCES public.work_policies(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.work_tasks
    ADD CONSTRAINT work_tasks_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
