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
CREATE FUNCTION public.delete_runs() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM automation_runs WHERE automation_id = OLD.id;
    RETURN NULL;
END $$;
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
CREATE TABLE public.automation_texts (
    id uuid NOT NULL,
    name public.sealed NOT NULL,
    instructions public.sealed NOT NULL,
    input public.sealed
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
INSERT INTO public._sqlx_migrations VALUES (1, 'encryption', '2027-01-04 15:29:12.89704+00', true, '\x17b54ee1e1e3cf165b4e43b5653e37ee81aac3f03f473a4ca4da67981c3da4125638848b475920ed53fca63a65da357d', 9009836);
INSERT INTO public._sqlx_migrations VALUES (2, 'users', '2027-01-04 15:29:12.90646+00', true, '\x6f0f0016352210f445ef64d64fb15a896068285408954ff0b18ec56a9edb7cb553f12c10e85f10784a6813424b738be0', 6251889);
INSERT INTO public._sqlx_migrations VALUES (3, 'notifications', '2027-01-04 15:29:12.912946+00', true, '\x9ab313b7fde0eda080ab8ddb30676a324100da3dbf4db86f3f93f6fc12e82084d231a154c9d3302276a027c2cc1db5d5', 7102369);
INSERT INTO public._sqlx_migrations VALUES (4, 'models', '2027-01-04 15:29:12.922161+00', true, '\xe641d1e2003dcc0443a82cab128d15b72a4fb74f3a1fa4adeedc9be698ee7828d90bcc2a6d350ed12d7b8464505681fc', 11876366);
INSERT INTO public._sqlx_migrations VALUES (5, 'chat', '2027-01-04 15:29:12.935122+00', true, '\x5c742ab4fd63d6f52895d41d56d6859d7af795f6ebead2456284fd3f11555a5998cbde2c1e357caf93918ca7a933fd93', 9398752);
INSERT INTO public._sqlx_migrations VALUES (6, 'jobs', '2027-01-04 15:29:12.948413+00', true, '\x3941666132d070a6d510390d75eeb756ade7d475bafbc1946811a96f0c4d71865a6954af4b8490fc92797348e6d8a77e', 6905837);
INSERT INTO public._sqlx_migrations VALUES (7, 'work', '2027-01-04 15:29:12.954798+00', true, '\xc80521e003d2b2003f6278e2e50e508ba4b9fb7a349028fcc0da166373abd5042960fc43fbaef8474f50bc5bd2d67919', 26942319);
INSERT INTO public._sqlx_migrations VALUES (8, 'automations', '2027-01-04 15:29:12.98202+00', true, '\x893441e83aca7b449f38aca9127bf8b483914eeee3846d6a31b1b20cebd516022908c7de081ab7d796c0d0cf01ac95c0', 9120049);
INSERT INTO public._sqlx_migrations VALUES (9, 'automation runs', '2027-01-04 15:29:12.991304+00', true, '\x83039ca0c88cb27a721e1a013404385e5ff260d2c8337562bd8ed66bddf510718c5f8eb6762557bcef3adb7a468242b0', 11074326);
INSERT INTO public._sqlx_migrations VALUES (10, 'partitions', '2027-01-04 15:29:13.002599+00', true, '\xff17eb72d94b1365d667a02e90a046253c73c67f92e38c902b4acd6c41af204f61ccbbffcde6cc93c9c2dee33f829a2e', 6426316);
INSERT INTO public._sqlx_migrations VALUES (11, 'line accounts', '2027-01-04 15:29:13.009213+00', true, '\xa527973722b4c9a46898ba5ca124952bb6d6395126275e253d4cacbce1d0e6c9e606bb3e6bc0df9355111f55b862b638', 3202317);
INSERT INTO public._sqlx_migrations VALUES (12, 'deliveries', '2027-01-04 15:29:13.012581+00', true, '\x3b3801b942102dbf1c4476b80aaa26d9ebe1c8b637be93c9d4eb81310381a13b9f31f24ecb3c185ec4503478e7bfe8f0', 4998189);
INSERT INTO public._sqlx_migrations VALUES (13, 'handoffs', '2027-01-04 15:29:13.017772+00', true, '\x12a453e4395433f084e614701172affc3949d8acf79acad1f1919aaa383ae1485e2dce396816f4f4060f9f8c21045b8f', 7968202);
INSERT INTO public._sqlx_migrations VALUES (14, 'responder', '2027-01-04 15:29:13.025937+00', true, '\x8d1292fbc848594c5f9ba76255eafe4c1c2ffdf5aa6b08c0d001bdb841a073ec36a7c469eab42ac3ce125a43a33fd9ee', 12399341);
INSERT INTO public.ai_reply_counts VALUES ('3719a21cdc7e4458ead931e8173fbbac', 'U000000000000000000000000004d6169', '2027-01-04', 1);
INSERT INTO public.ai_reply_counts VALUES ('3719a21cdc7e4458ead931e8173fbbac', '', '2027-01-04', 1);
INSERT INTO public.auto_responses VALUES ('01a2e151-b544-7755-bfc2-5586466d3fde', 6606569126762133, '\x01a12678b757a11a455bed9e1940533e01b77d74febfcc34e8acbe669291f09d5ea8102cfe21020b4199f07150456591a8c36f678c2daf371f7b782bf7cae48509aaaa33206d451d96a01b0812cc869265076e30431ec39bd32f9b917895ae370409edb3223639de9a97a25cf0782f7007c64a3470d2', 0, DEFAULT);
INSERT INTO public.automation_clock VALUES ('2027-01-04 15:29:00+00');
INSERT INTO public.automation_days VALUES ('8dccef37-7766-4852-adeb-7f13ac023185', '2027-01-04', 0, 1, 1);
INSERT INTO public.automation_days VALUES ('a9efab7f-c4e7-42ca-9159-d465e7f2cbe0', '2027-01-04', 0, 1, 1);
INSERT INTO public.automation_runs VALUES ('02e19a57-2a6e-44f6-989c-07d0123c564c', '8dccef37-7766-4852-adeb-7f13ac023185', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', 'manual', 'failed', '2027-01-04 15:29:14.733+00', NULL, '2027-01-04', false, '2027-01-04 15:29:14.733987+00', '2027-01-04 15:29:14.75505+00', '2027-01-04 15:29:14.776283+00', '9c16d4c6-0081-5591-8b2f-5c2f55355afd', '6049dabe-b778-4988-9f60-5d3efc003516', NULL, NULL, false, NULL, NULL, 'provider-refused', '\x01a12678b7dd1b21fa248e2c2712217a08ad2356d9fc232733ba9ea400775d47a8890e1ba527b170cfc043a7086abc1425788a423a2eaed127d2af780fa436a8a86f9a3d6b11810979b2f098647757ad21d8644be83caa34f8c2bb7f2ded7d8e43b62f3b581f5c39989dc3a869a0c7f41613');
INSERT INTO public.automation_runs VALUES ('3fe595db-2226-4a9a-a951-c3de7c137801', 'a9efab7f-c4e7-42ca-9159-d465e7f2cbe0', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', 'event', 'failed', '2027-01-04 15:29:14.837+00', NULL, '2027-01-04', false, '2027-01-04 15:29:14.837666+00', '2027-01-04 15:29:14.867064+00', '2027-01-04 15:29:14.914841+00', 'c1ac393c-a60a-5478-bb16-735e359514b7', '80155f97-c856-4650-ad36-3bd0e745ca98', NULL, NULL, false, 6606569126762133, 'U000000000000000000000000506c6f79', 'delivery-refused', '\x01a12678b72c6831d01e515f46814c4cdb6215842f987c204f83390f118dcfd0dfe6ef9657fee2f373724040dddc4a35b02447b2310a75db61701cfa4990a8bae8ded6611b2828b5d79593f21e1e0d6e19ce61270d4303e07e084dba6d298c400c758102878fb406758e18ec71e21a6917343e52473a20');
INSERT INTO public.automation_runs VALUES ('05982ac1-ba13-4e23-a116-a09b643c3b00', '8dccef37-7766-4852-adeb-7f13ac023185', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', 'manual', 'queued', '2027-01-04 15:29:19.312+00', '2027-01-04 15:59:19.312446+00', '2027-01-04', false, '2027-01-04 15:29:19.312446+00', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL);
INSERT INTO public.automation_texts VALUES ('328ceb41-aa57-4654-b44f-30053d6e6bb9', '\x01a12678b787608d98a720a56953e3282808150a63467f1e766a6127b4be55d81cbc75affccf8a83c23ad230830e59cca1626bff31', '\x01a12678b75ce9b0675059f553365dbfc6e5c3a5bcb76c39fd77380ae8a7640cccf21cb107741b82229846e36677e4fe1e7a4a43927990a0dc17a04d', '\x01a12678b73fe49927f90e5711bb2e04a8abb414f06641c4b862e6185d4d92ccc96d9170e19794990479b0e6590d6a866d62ab64854c1ed66c8b90d0c54df69c3b5083f66d70e7c5c83040149ebc581a8a06dbf82cbeda1af6098726a5c28e0810113fd41f355813d342b734b52ca8d029f7ee105f3a3e795814cb');
INSERT INTO public.automation_texts VALUES ('8dccef37-7766-4852-adeb-7f13ac023185', '\x01a12678b7706745fa715d21ed7cea701211348738cc1c05ac072465bf295634bff80447f45932dad4392a2363227072642f25', '\x01a12678b7fc215e51b8c901a88a46c25ab87981e1e6c49b68fee610bb74a9d585775f8fc32364c5e0becff4e36784972b56f81089e8193d0006b29f', NULL);
INSERT INTO public.automation_texts VALUES ('a9efab7f-c4e7-42ca-9159-d465e7f2cbe0', '\x01a12678b7ea746bc2dde3b96da5833d97d99d017e11f5e13a5c48a9b0d73ed692037bd3c9cbf173be506b3ec4f4f8d9a34a6137', '\x01a12678b784832ca63b75320911196fdb3b7ab98c8b75a315e939c4101fae86c15b3858c71406265f4dbec731c51041e98bf923abd87351c58610bd', NULL);
INSERT INTO public.automation_traces VALUES ('3fe595db-2226-4a9a-a951-c3de7c137801', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', 6606569126762133, 'U000000000000000000000000506c6f79', '80155f97-c856-4650-ad36-3bd0e745ca98', NULL, false, NULL);
INSERT INTO public.automations VALUES ('328ceb41-aa57-4654-b44f-30053d6e6bb9', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '[{"kind": "cron", "expression": "0 9 29 2 *"}]', 'Asia/Bangkok', NULL, NULL, 'paused', 'chat', 'app', 'allow', NULL, NULL, NULL, '1970-01-01 00:00:00+00', 0, 0, NULL, NULL, NULL, '2027-01-04 15:29:14.699716+00', '2027-01-04 15:29:14.716642+00');
INSERT INTO public.automations VALUES ('8dccef37-7766-4852-adeb-7f13ac023185', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '[{"kind": "manual"}]', NULL, NULL, NULL, 'active', 'chat', 'app', 'allow', NULL, NULL, NULL, '1970-01-01 00:00:00+00', 0, 0, NULL, NULL, NULL, '2027-01-04 15:29:14.729028+00', '2027-01-04 15:29:14.729028+00');
INSERT INTO public.automations VALUES ('a9efab7f-c4e7-42ca-9159-d465e7f2cbe0', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '[{"kind": "event", "event": "line-follow"}]', NULL, NULL, NULL, 'active', 'chat', 'app', 'allow', NULL, NULL, '{"to": "C1", "lineOaId": 6606569126762133}', '2027-01-04 15:29:14.837666+00', 1, 0, NULL, NULL, NULL, '2027-01-04 15:29:14.797899+00', '2027-01-04 15:29:14.797899+00');
INSERT INTO public.chat_messages VALUES ('2851d178-da0f-5e57-ac9c-053443ce3935', '65aae818-d6e0-4f40-9d87-57fc8cdca089', 1, false, '\x01a12678b7301106387ea0e844ae6418a6b261a58412b8a6cab4a3b8a1adeaf0463d53a2eb936648576b650cadbad4a7e4175222b993efa7add0bf5f0a7993d4a8adeb97940f001b8c8a5b6ab673f9af9d479a82430db719ecb24403b71184c8f15b6a9b16613e65f08d01fe590bfda2bd44e682c64a11780489d3bd45e1237ad94921f0d0ab2319249c7efc494d82d12fe61969c3bd00c98baa3965657a03c2dc90761a89ab97d297d69aa05dcc30068e8513983c112fcb028d1fdcefc7ba66e935493c295c4796a591574d4c25a1c6c3a37060f5a5');
INSERT INTO public.chat_messages VALUES ('809d615e-2b6c-57fc-84e7-7e943df64772', '65aae818-d6e0-4f40-9d87-57fc8cdca089', 2, false, '\x01a12678b77344bfd7512bebdb0d9d372da752431b7f3f3625a913574c494225629ae04cd49b17e8d708299fe59c7a7cb6c6bf26b23766b4a050c2283c916d30e01bf6a8e49e350884e390670bfe601312547b8005cc1c1f7908998267ee35162bf85a2cd8426559b787bba2d334b6159fd7b14f50ab7ee89af62e7f9d129dd375d00e2f87b58778e1b3300a00702ab4d4735f56368a92af05af19975aea7e5b26ce0bb0663a406a0724f3f16838272b268a8e58ab4e258e94dd89915b12b7c9466dafc2e6d683ec');
INSERT INTO public.chat_messages VALUES ('6f6a50be-e1e1-5702-ad5b-d883cde9a78b', '65aae818-d6e0-4f40-9d87-57fc8cdca089', 3, false, '\x01a12678b778c24d739f92514e45483dd0cf97fd6bd004230e810ae63729909f6b69d6f6e526750603d674c5e49aadeb6a5aa1b40496ea61be3ade4976b0c6ae0b3af428757ac612d61369fc0eba7d2b9706fb802e547603f26b8333ce5b7a08aa6d4448eafad54410792d8c4c5c448ee7904b6518b36b8e20423ed77f708fa311ddb6bdbc15759b101f04f0fa0df7d406feb34f95f74c8235a521ebce64dd8f74e33f2d5055e3b4e654ac9172b3a27c4393655e066cf6bd23d81aa55361c9e42f76cf454285e836c76c4b41f0909137d3693552e072bc39e111ba779c39b20ce4e88e09782d926a8f6ac814e080ed60c3f2e0340ec906ddfee5e8c38488df4a4533284dee996b5e92e802f8795e5d4b940c6f784196d67311a554f8b2364b');
INSERT INTO public.chat_messages VALUES ('206ab320-1a10-5386-ba10-77ec69a4fbb4', '6049dabe-b778-4988-9f60-5d3efc003516', 1, false, '\x01a12678b7dc987b2521cd203e8a57918af6092b87616198d7dfb388e330f00668dcbaa9d89cd8d06c4f0f69a002d764844950b79419a1b0abb20bac2b9d638ec48881c7de438c67b335f2fad6f64c54e2ed40a71dc273465ea8ed50f32a2f9aa6641049cf23742cd9c1b756286d80da02672ff0fa55edb5a18e18a95078b6ac93bedd16415e49b8bacee639ecbde3062435d6c51952bb07c093c806b4c5dcd10f1776fa26545b471bbf9f6a43361886c7562b30cdfef1059594ccec1d2696f7c780aa4cda96e4dfc12bd535f81b778b12c790970342');
INSERT INTO public.chat_messages VALUES ('f0d3394f-a000-5661-9fea-15ef59948d6d', '6049dabe-b778-4988-9f60-5d3efc003516', 2, false, '\x01a12678b75b6bc96e23e8968be29092f1fddabe37682701996583e52f51f8c08cf15d01a2e6362ce70f5971965cf1944778682eb46dff62e44f53ae9134193e80c33cc07bf14f171b7b5717037dd75a04ba5d370764e5b33403a1846e32ee98889c685bcfc83abb431868372244f93f5f833373c7660125d7fddbb9ebfe19dba52f1605bd500a2655533197666b4846d83b71b052e050329276552fca951f4a410caee920125b3254be5d72eb40865076856a015363a93d289d4f3e6f73b99d3396e58c260a9dc5');
INSERT INTO public.chat_messages VALUES ('43bf17e5-c595-5020-bb75-5ecb458e6ace', '6049dabe-b778-4988-9f60-5d3efc003516', 3, false, '\x01a12678b7be08459f4beb48e68fa8a1492bf0ae33faeb885f1a7b75e3b73f05f14e6b16ba83a4f8570c27f2ad5e7ab285ca84e1b8bc356a828d1cf95fd08ef0472fc14b1a2a8c8f386c3d2b8c44622128bed27c2056e1c86b9b729c5e9173f744f5796977266944cd85cab6e37d1072b0aceadea67fc3ac9afddd4273e4c10388446c72e1ae800c2c69defb1f523f1d965470e777d8f214d5855525d8ec58a3879530595b02c72b4d766e9c49a528157a23cecf128a9a071bc6b0235ccbc9112424cf23f34d6bc2f597ec7b26cdb97b9912d6a8276e1b5516e3b648d8ed4cd4b55d96e07283551aa17e556a0d1840d63a2a14a19fee7cc3facc01e5be0e1c962dbed15cf6fe656a3afaee96ba836da0f970ae388385b464885dfa8e09ea7de70737c8ac7c732b66443284');
INSERT INTO public.chat_messages VALUES ('5d44c247-27b7-5a24-a8d8-275a4bf738b3', '80155f97-c856-4650-ad36-3bd0e745ca98', 1, false, '\x01a12678b7ae55529168414c5b242a07d2197a24810ef4e9fcc58ca6032e9eb61b8ee36369490c51ce512e7232998fb0c928c8e16044fcd421e4c538ebe010bfe20a2d7983fd5a887c8691deed6a73edadf85d2f471151c050b167707922928ba1ae12f8f7b37650d4842d84c68bbe782e928dafe022380133951ef1c5f575209cbbe1c98d1737632ca31a9bc19691ce971246e51cd9899dccdc44dd153efa77ab1fd66f4ac9c42f7457424576c0489d3c628b355935dd3ac4474def6ef7b859174c11da89b94d32bad27b76ba3300df0642e8d5a1d4');
INSERT INTO public.chat_messages VALUES ('51edccde-c93a-5bcb-a492-7ad38092a042', '80155f97-c856-4650-ad36-3bd0e745ca98', 2, false, '\x01a12678b73b43891d5ced848cb39a10291cf7da1de4d7ae70a019b864d032ce31b036709961477976659550aeb3914f8f55c20e23bc16324c6d0bb99f42627b3fc34cde375b2db1d45e9066692bdd88de890f83aa7af877030b87f64226d08fd6a01497d85b4b2fe9c9fddc9db4b02cc6b1376a98ea0ecced990a1c1ac9c6964e1a695b913f93a0c42a94b4ff4735860357f3383905b8c0e633cdd556d0806cb811aee39acccdb63e4ae342efb28afa7dfc85535ad411f26670fb5dbee5dec1d966fbd69efd7d2657d0b4edc7e7b89e58b32f3d708f7ceae0ce54603454b1e1448f8a1653bd6ac68d81369e25720f49c57c1fbdbc569ffa065749daedb4096daec24350118f60ba87d195ba42d5e982725d1eaad65b366b4437436e9e0530d394d5b1d5e8ca0195d026935aa5b8779d7241eea66154f216bcea26a0658b54c6110c741ee7e3ffbe084937e68893ae2e3b4ce4b7bb8145759c69d8ab8bfbf8a95a344aecc5abfeb9fd85a92b50a88bad13a7763210edfaf4f240db45e0c64241cfecc2f61d6713e6ee74304723b2fa8ff98cc0df');
INSERT INTO public.chat_messages VALUES ('b2fe3cfb-7a9d-5abe-81a5-1d398d6dee86', '80155f97-c856-4650-ad36-3bd0e745ca98', 3, false, '\x01a12678b7d562f478977e48cade19aeea0690a8cb76cead7b95b8846847a943a0a866d28639a4e468949598072b9110bb9fa8311c16481d14f3a24ada99a533f2f0116733e7106d395ef6cb5aca1089741f4ee86befeda2df750c1a12f5c5f20ec05758736f866d2147151a5858e68c5d7f32ec1f9103548022ce6ba9acff5326fde3d008f8bc38730e02b024784e86047ae6531cee679bb6a7f50121d49079d1920144d77da5706e71de77eb732107ad6684742a434d4f3b55cfe5a4d8b84ec7b25590d5de1362ca92fefb51da31a43dfa9db8eeeb47b5cebdb31ca7eeec8171b215f1a7d18a9e8b8c69848fa95ebb9b485a761fadacb0287f7eac870906dcc8b4f767e6f508c8814808b5528970730a0c63ecc687eacaaf1bb21ac224bd00bdc5e92e198ed001d5b8905d4764e04a5053216ebb8de919bd0e473ff448f282d5baca8530ded14a56121736300ab34a9adc56e3aa3e80e38fc780b9f635d8e3c8bfddf324fbb67e01bb08db25df080c017aa5dd19943fd96da322799332d0aca8d09e02e0edd99f94ba07d71af996062194c161295f6b64b5591dd387b34a3e62aeed03658af9e27f7e92d1f945fee00d009d7bea5ee3e56e229208812994ca073eb027402e1add1768618842ec7cbbfc129bfeb201177fdd73e605be35ce4ec0ca60755c5031fca2df9b071657b6ff9c6a');
INSERT INTO public.chat_messages VALUES ('d4c707f0-19e7-53bf-86b6-a926f501fb47', '65aae818-d6e0-4f40-9d87-57fc8cdca089', 4, false, '\x01a12678b7256f1b4150ab9d7b8a3d5f47a5c0f69f9d3207eb1da2f44922d3853723b10ed1515f0899e2f28f1130d0fb0809d481b29b41a91e7990d0e9d0e9c5f8927de9b146307f6e74c865255c44832e4e866d76aad30eefb2970ccd76828ca866df6c347955538f7831d22c880250e64595a0e381da1423118564bad66c9e085792c2fc650553a6575ca1ff9f14fd96b68b28c64ac9d990ad82ed689ed2f131ae99e7265b092a1a42847283c96ab72b99992fe100c74da09ed3f417a6248c');
INSERT INTO public.chat_messages VALUES ('df21efc2-ff98-597b-8d1d-52bacd4f4afa', '65aae818-d6e0-4f40-9d87-57fc8cdca089', 5, true, '\x01a12678b703a73318a5f332637256a81de9f6fa29423d374c1efb0f6a26c1653b38b4cd72d224457d4864e1b85041f467583761a7562c2b55150afd480672f8eba2418bd9b054f89a84a612b798bd62128299fb0bfa34c49374da2f829723fa7caf72bff6ea2ac9c196cce11954da0b038251a07be9eaa1772855c76b41258268654ef5c6eb11f48a5dce0b743f36fc310e149bdd88bf33ca4891a19d04172e78ef984f52f161c7314d4aded0cf11eafe80d4612cd1fb4b9f');
INSERT INTO public.chat_sessions VALUES ('6049dabe-b778-4988-9f60-5d3efc003516', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '\x01a12678b7da18fb766a82654e650e58ef2bb6c507c7aff581f031991c0bfc380890969bd7ac6847b9c4281b24c83d3cbe4462e5527360fb80156eb1f210ea5d', 'simulated', NULL, NULL, false, false, '2027-01-04 15:29:14.75505+00', '2027-01-04 15:29:14.776283+00');
INSERT INTO public.chat_sessions VALUES ('80155f97-c856-4650-ad36-3bd0e745ca98', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '\x01a12678b78d14bfc7eb20a6bc52e07dc1c053583fd85195c15d6ce4b034a0bf189d05177698475f818c06fb5b52d0a970206426f35a2d2ebba1ac90a8d9c2d99d', 'simulated', NULL, NULL, false, false, '2027-01-04 15:29:14.867064+00', '2027-01-04 15:29:14.889528+00');
INSERT INTO public.chat_sessions VALUES ('65aae818-d6e0-4f40-9d87-57fc8cdca089', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '\x01a12678b7e20551f00be2f92a8a259adccc2b47d6e573d7d33fe8e41e7f66c33e07e7737ff036b9e6ab837881209cae2284a52b2ca050fb19', 'simulated', NULL, NULL, false, false, '2027-01-04 15:29:13.552174+00', '2027-01-04 15:29:19.326784+00');
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('3fe595db-2226-4a9a-a951-c3de7c137801', 1, 'c88d49a7358de24989932a7e75966e85', 7, 'answer', '{C1}', NULL, '\x01a12678b7f1cbe8e6d09bb43b944bac38ec76cd6ed1c75e21509889a0781200497363042ae67f308f6da28944bda2c4f29102d3e4a8939ee6ddde7f97ee544c9377a25c75725c05168b01b955cefaa852ecde8c757d90c54a7cc966e214429ca3a088656ec9016d5dc2b1a39ad45210e9d286619ff30bc5451acac2303c46b0a29cf2faed28bab68793bb323eb7bf16f8280a9158ecdf78ea0a3a93eab3da4159ac146382b83e4bfc5d7746158e4acb29d00a142054c7e9eee03c4a8698c259fc5372c29f5d8a4b34733a6eea9e508e14bf239415df81927e49c214de806350f96d3e4dbb910ac795267d763b3278303085164b89b183df266176f414a61b3fd008c369e885ed35cadb51bbf2cf293c95978c28038b3c0e9666f5216733b56bfb7b5e360ea6b58a5d09a96ba37491c5f6a2c8832ec2fc73c1b22b45da90f2ed860bd9ea4e6f398afffd967036cde4e90c78b50b47f90f5c43877017b8e561a46b12a16946042b490e2c01651fc62831c1a853387df92cb6dd5e17a8cabb6f709e1355f85ebda85bda476cbf57b27905007ad83926bcb59485c694abd89264483ed8b0c05b7bb88759be8ada5a7da0231ff4c7d6525cbfbf98e07b848985af29f3dcc694a22fe2b0e003bccbfcabce74a06a1404678277183f4995739cc231608921566b737e8101edae921aee731d9d9f', true, 1, 0, 'LINE refused it with 400: Failed to send messages', '2027-01-04 15:29:14.925618+00', '2027-01-04 15:29:14.889528+00', NULL, '2027-01-04 15:29:14.928217+00');
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e151-b947-7336-859f-bacdfdafe22d', 2, 'c88d49a7358de24989932a7e75966e85', 7, 'forward', '{U00000000000000000000000000466168}', '01MBGN3E9S4RHPDBD2XBB8MMJ0', '\x01a12678b7b587ce078ab83e477e0ef83d675cb183ce47bf11c3d58ec7e2100a277f39f41bf78fceee4015854ea9a2dc51bcc34cec0a4228b637a0dfd3e4f0eab9c0534ade576daa6702fdfc3dedd0bd42efdf00a1d1b46ce8951c89eb3337c018712cd7e38221bc068eb69553ea0c196902624d68e4d10faa8f0a956801a9100030fe1e8ca8273e20938bd0d72c5029169e4dc75cd55a27ef447a6086a2c41269011e8ea431bae09100cf226f56262cf7dce3cca3142f72717d567c92264f4fa0af7625d2b39ab17209d34a7516d8642ec77423cf17813c790ef5c976ec1b9620079ac9590e0e6e1818b27b8ad1ee727342c500841e1ff90b79502016583fa5c13bb72073a175376d9356184ce816ba6fb4cc663488e63a6381925acb124f29068658a8c2d2dde921096c62b6d07c2353b0387122a2f0a476f4e07bd57c47628e6236d874820e8e27fee14b84a736cae27fd9cee0c9753c1649e0ddff9e65c175d1d0cd85fb8bc6033b78812b4bf0be325691f0755b44b4dcf9123691eabcfb6512299d65f426b248aa46563c43d4259c585ef600ad89ee42fcd994e1aeec67a18cedfb14551ae9a30644f85e1a8c681b1f3ea86da602d57064dff627c16052fd2e0cfa35c86deaab8206652e6acc58b7989ef6c151ff67a5cfa4e9fd2316bce8e646826f85ccfb2e1d1a78a4bed7e4ae39780fb711695daded96c6b3597df4e95f94f8571d162c', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 15:29:19.175676+00', '2027-01-04 15:29:19.176338+00', '2027-01-04 15:29:19.742542+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e151-b94b-7295-a16a-3817fa14bb16', 3, 'c88d49a7358de24989932a7e75966e85', 7, 'bot', '{U000000000000000000000000506c6f79}', '01MBGN3E9XEFMWV3TT03MDJ0MZ', '\x01a12678b76fb52b3a71b2b1f6d9917c6886cbd2796e690555ef1d02c53b4412e840d168300c19acb775ba2fa41ba714f10fbde0ada1e26fe58580ee9e19fef3958e8c36ddc790e4284dc95df00da8577371f205dd8dbaf86e8e2ffd484128e3c732915e093a177f28e0d8e5ba6c16eed0cb392facf146e5e097df8aac68655b98ebbf5e80ab58adc69ecdde24143701aa35458772aa48b7fe9d758a8b0925981a14c25cd42e1804ec37551723ebdf1aa1bb3ea08a8944f03254a0aa96705670afe63af6628270f690dad659443350b5a8195bfeb0c0ae8ef24a1b73c6a75975d38f62bdd1bb3dcef3965d613e14752f7614406d6636bb82a28925ab93a347f70ca9724cd299eb73d5096d04105c3d0b10fca4c050c9a53f449f97371bb061d97452e0088b59f1022eb6342b9df42950e7e93081457d159f0c004f7be71f5b650be3be4d6ec3d750b4ccba1231919b3404f7dd1d345aed160bd7055895905e78cf8386fe819b82103daff0e6a597105af92f4adcb614b1773f8bb7638fd774d0da1259811efea06364f88c51eb32a4e3daa7006ef94214b4cf08e5cc119e90d65ede14bbb1850c5d7b56cf724456b2ccc8cd2141d7520a640208c8e40043837e82c91754a295a0747856c9321d7f4c90de734c33029d2f606c65ff944d351ea6da4394bd0a431eb4e8', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 15:29:19.17986+00', '2027-01-04 15:29:19.180798+00', '2027-01-04 15:29:19.826627+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e151-b94a-7102-9e4d-dda6ead240d0', 4, 'c88d49a7358de24989932a7e75966e85', 7, 'answer', '{U00000000000000000000000000466168}', '01MBGN3E9S4RHPDBD2XBB8MMJ0', '\x01a12678b77f0e662bea88b7b71d3790051df97813eb696e511965782ae90d1df85545a61407b8049f2c1ec29e95d5522f78735abe0eb46920c9fa5dbcde1b9e4ce0cd5f77381d716f6fada53563cc102d7678043d380109d686093e9140771b810650dcdff118a198e86b1b5dedbae6a51f94a379cf595ccddf67a424c79f68bdd1c4aa4b65ae2af3d6da08f7d101a99ed9dd37b69d9a3b66780cea150025239efc590f8a84b8c0d8c0ae05ef53b14af7066fb50cac520515072b8e15f588569d1744b43ffb48dd330226967f52823f80dd1b7104b8faa0c1042c2996176fcb27d4719cf99de8008247d57a29633e3eedaf709b59802ab26ed02228a67851b8fd2f372a0ac43b25a94a082e00a714b7fe81c7d142fcf0a52a7441137c8aaa2ab50a2a612129ff8ddeb3601634e9e45952c46c0925d6ae6124c724900b7f463c6013221e5758892e4fa89ed6b4cf36e55ebdb4a5761ec1ec5db6a2df36', false, 1, 0, 'LINE''s rate limit was reached', '2027-01-04 15:29:19.178224+00', '2027-01-04 15:29:19.182088+00', '2027-01-04 15:29:19.830535+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e151-b94e-765d-bb00-bb85f83c53c9', 5, '3719a21cdc7e4458ead931e8173fbbac', 5, 'chatwoot', '{U000000000000000000000000004d6169}', '01MBGN3E9ZZ6QD1351SE7S781P', '\x01a12678b79e1d972634913174770f5b82ed045c0b29bb5f9d8433fb1c6475ac08897d4fc75dade178a6c49ce7a19338e8b7bfcc9b7a48d50eaa7494eb58c81ee3edac4498f5230c21f0555fa4def88bcc08a66fee5eff4fa0ad3f6f43e8e6390574c2fe204b82625545b71c5aaf581d5cbae86c4a2f49a38b6d7bbcfe678e03541243a21188f7d8aa4b52f4ffc4e72c9b2c8641e2df8605886a35d64bfb48941babe81cc047fe21128bef96a6ac1f6944b5fee81c9ee7bc3be800cfe63749cca2adfe72a425968e6741eb3bd4524f0a41545657bb616d27318b7fd768d4ed60ca16557071dfaae828b9fe6a4c6f3c60a09d78ad06da266907324fcbcf2ae6a9202243814698e34ee87005097d55741d7635c8d21b678ed8215de3c30c5e6ac3b609a0f4a8b9a63e64d29f8523d73ca377239a036def15a92cff345b2f56ea193190cc362cbfd6727a9cb1a4b6c535a4b6120eda0f831af80bfabc64fa7e5c1b23164d456d79571eda5237b1b50252067bfe3aec82e70dd3cd4a88896071f9ffb4069d9ec22024536f2d53fa42c23753be3823ac411e56243f4e39232bddd8d41e086595026fec252f934b4b4fbdec6ef5e17f54c9dd1d62125a77ee99d88db0b358cf54af0d9dc6a4da5510ffa95d32efc8416de3ebbb3638c0af3413a285d042616f893314c4298342c2a2883b288ed268aec190f9ae34bd9ded524210445f7f1b9b9fb2b7345de31bb5f3930d73c392feef7d07a4e907f8853647e29eb045f9b36ccdf4f86cf486da73165c3f08ea2a852d7bb711b47d74849e0dd2d7c052867639ee7099b34c9e1d2533417bdbe07da6d7882ffd0a', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 15:29:19.182017+00', '2027-01-04 15:29:19.185979+00', '2027-01-04 15:29:20.031871+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e151-b95c-7387-9149-3a7f4802bc8e', 6, 'c88d49a7358de24989932a7e75966e85', 7, 'forward', '{U000000000000000000000000506c6f79}', '01MBGN3E9XEFMWV3TT03MDJ0MZ', '\x01a12678b73fae84d0a5b40ac5238b79b7bab434525f7757a8ba47c5905aa24b91eaab097b08fd3df8d6351ced12f32a368811f6d0ca97246a4c2f82a70ef4cb2d26c8fc65953497a451849d9493cf26dd317279cec47befebf1a0fe3d0a83cea8b802285ac676877acb86ec174521fb9940129a36b2ae8947ec04d8abb9bd172d83d011cc6d803401981867a76c88b25ae34b43a10d9d69039796e6fb5e851a653337619f8299b936dc0c39364f36ecaf7c18a3c11435c9a28152e7747759ec4b9509b59c5a105bb4fb98b91475167529a9f28db312d73498a49a753b23bb67fc7205ccff95d7ac906c0d2b82aaefb7e2938d0033cc0ae5c7825f563b5814753957a9d15d118ee144f99831981210807aff723273f9603011e0867e33aca748688046357d1d57c7eb835fa610c30ee77a802381cf1d94f1ddd47fc4425d8826550fbda7f882affdeddf650811c8dfb1c426096a2bef7f6c6e2377b5b4f64b9cc1f7576a638b6c64f38f8a90e6a68043626c4eafedaea2c1ef9a5ca706a3174bc32ca882265bc86e3d7f9eeea02dbcc42434547082b09b1b48dafcab48c53667624cfc5b4b0bf2d089a61b11fbdcdcce135a4d9ecd7886e5b22bdf70111875aca07658a872c7c3c10e10497a90f67e9d0833a2a9ab30bd7d4165a738fdfd2adf2f847bbeed46489cfb2a53c5bce5af1a0d1a1d27239b2c65e1d7241e625f9692d1b2993f57cbeb33af', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 15:29:19.196426+00', '2027-01-04 15:29:19.209657+00', '2027-01-04 15:29:19.945834+00', NULL);
INSERT INTO public.delivery_turns VALUES ('c88d49a7358de24989932a7e75966e85', 'forward', 'U00000000000000000000000000466168', 2, '01a2e151-b947-7336-859f-bacdfdafe22d');
INSERT INTO public.delivery_turns VALUES ('c88d49a7358de24989932a7e75966e85', 'bot', 'U000000000000000000000000506c6f79', 3, '01a2e151-b94b-7295-a16a-3817fa14bb16');
INSERT INTO public.delivery_turns VALUES ('c88d49a7358de24989932a7e75966e85', 'answer', 'U00000000000000000000000000466168', 4, '01a2e151-b94a-7102-9e4d-dda6ead240d0');
INSERT INTO public.delivery_turns VALUES ('3719a21cdc7e4458ead931e8173fbbac', 'chatwoot', 'U000000000000000000000000004d6169', 5, '01a2e151-b94e-765d-bb00-bb85f83c53c9');
INSERT INTO public.delivery_turns VALUES ('c88d49a7358de24989932a7e75966e85', 'forward', 'U000000000000000000000000506c6f79', 6, '01a2e151-b95c-7387-9149-3a7f4802bc8e');
INSERT INTO public.encryption_keys VALUES ('a12678b7', '2027-01-04 15:29:28.310184+00');
INSERT INTO public.handoff_offers VALUES ('01a2e151-b9a7-76ca-a6d4-b4da3201c0b3', '3719a21cdc7e4458ead931e8173fbbac', 5, 'U000000000000000000000000004e6f69', '\x01a12678b727524c4673993e65e22c3c8184bd4625501078e3f7eeaf8f59c5e14e1eb59811a64063eceebd7d43c2ca2436136a1885894ec15254db87332fcd0ba5041b49975e819dbf83c04e84a5e27ed92330138068431bb50dc31fa574b31df7192d978d1d22feddd026ab70f95b4d8e64023c9284077f3754630e98350bce425f84a0a566681d8a4c5cd64cc9d65a05d5d74aa45f2afc1d88783aa0e3c04b9097665c6f1db909ead5577468e1efc234c36b2cefd5e1d2c751209c783b2152ad87d589f23174e57f384e1f461b7b76376cee87b909b978fb25c6fe9009ae7c4868106960ffa22d885081601faddb8f7334d8669eb288159e8fdfc837d90186743b3cfeb20584663a9495088153f5814047d4082fce1330f5475ee5eddca7d6ed012c4418b0579dcd013b3c4c3cf8647c06b5ead24b4c04231ad93fb8e1acdc74d157d134473233edd49b551f4e7b6a694f2a31d668a3f957066ed5bcbe8d74b56fffc785c2673b4fa683788f8191e85afc4359be86f3a851ddf1dea3bf5c33eaf5a931bc69374a3f8c0684ac4c6e8ac0c4db3ac58ec42e6f377d4135b647ed6a59a87cc5ae35e456e0d8a338c00fd3267f58da66b688f855c883ab51c409ae11761d98e128077b20b4d14e4fa3e63e8c7570d664ac4487fde8d37a9c46c93264bc98b2baba96058e0c21bb6a594da431a21283d0a549eac28ee3cda01ba88197279fcbc30bc5218e240402e1b16f5191410aac6bf806a33d4a2f518e56761c5ba953ec180e60e4e3feb266a40d5539a0131b3f1504d630419004e91e173218039450df3e66b3398ac475ff8d7f74272ab9bd50d3d03817e4e8a14e8638444f35e43f11c407cbdcbaf395697b17996b36cd994e57736cc868796e0a938c2e24d0bd455f90007b232a11edbad87afdb81990bb20eab5300e');
INSERT INTO public.handoff_outbox VALUES ('01a2e151-b9a7-76ca-a6d4-b4dbc9a8bd5b', '3719a21cdc7e4458ead931e8173fbbac', 5, 'U000000000000000000000000004e6f69', '\x01a12678b76f3d2b01671907060cdecacd315e359292e3abc46984512c78588d06b0fb8d142dc9e67fbe538a617409344ad0aeaa08ec9cdcd7203b21f215f6a4d36141ea225e3456969779a985de8dd2ce070381ea77969489b83b7bd44edf602cc28c30d900353899944da726b987e4ed000c5dbc0795c1ac81196c4da6d5631ab0d544ec5192c25b771dc069900e852885151375807d81cf1468bb3ba496c60999007c98fb386c0874077828fbb40f6842d20771660f0cdb94209f217d3ed56950bce1efecb0089c6b66b95712c5c58ad62d9dca4a8839efb6432dc00bb9599314f995a5b107733842e9bb2bcaa5530053edea16ea4e16637ed285163f39c101f2e74eba8cf0ce403aacdd7ee37f844e17b0c5487fa2dc0a1ba838bd76b32d3aeb93a677b50f4a13c10fc65d3fced07b71a3bdca1264686519088f856e32736976ae5505c8e58fef525045a6df67fd45066463fe1fbe96753d1942c3cc0693f7a25c709c2c2cec4c0a6611dcdabf26d15dc88f1507642649fa264953c765fb379b74efafd95c530aec9c37b2cccf2dc37f7b6424c650606af9ab2e4b5cac1302aaa308052477043ed1cd40de2f7c504f0da7479cdf6b7c31d5d7708f8dc087cc6de1bb68086d0ce37a4f8707abb46fd64001c80648d9c2a5d8eac020b44b59d1fccc92df43e48f7019acc80c8377f72991ef081200307079c4d44d407241a2da37876001c16ec0951c660f283e4556e61d98ced540d4fc1d511cb5580de7ace36fa985df11c6bbc672ba2dc129efb622829219e5d26ceeb69231dd42a5954c6e9760fe1aeb38fe7d1bc669e859b4b0c5111b9a642ff4bd5eef7e8726014546ceec7d769e61300303d13aca70ff2471504d885aaa4c37b2f9824a8fb195bef2495d8e8449959f820834943c00547eb70c74ccf403b571e2fdcd87f95d61d9459af7011e81760f0722f1c5af998933a05dff5c19215bae8e6391e4b942780877fbc6d2d5a054bb05581ef793d1e90d238fa266038c94ea66ac91d1120bb1dc545d1debfa18b59320b4a77a440f6a610375cbe25d923e37749c1f3040c87f0002c75a4d235ff0713ad6f1d7096bf57c967a754f210ffac3e37ce8c40cc5500a52c22d7393d98896efab0a7be9334c170cb093f4bdad06da20d25c5f0f312f81a3909412fb3fa168baa66c0f675113ede1534970df5f3577dd1e548b928773e9aac79ff311053e0df7b9ce96b2450cecc6902854d533a9b685d51768c70cfb2cde89369029c697b5');
INSERT INTO public.handoffs VALUES ('01a2e151-ac40-708b-9712-7a6338749d7c', '3719a21cdc7e4458ead931e8173fbbac', 5, 4287255243615202, 'U000000000000000000000000004d6169', 'api', NULL, 105, 1799076555840, 1799076555840, false, false, 0, NULL, NULL);
INSERT INTO public.handoffs VALUES ('01a2e151-ac6d-7701-a7bb-676c528e3f86', '3719a21cdc7e4458ead931e8173fbbac', 5, 4287255243615202, 'U00000000000000000000000000536f6d', 'api', NULL, 109, 1799076555885, 1799076555885, false, false, 0, NULL, NULL);
INSERT INTO public.handoffs VALUES ('01a2e151-ac96-75d5-9e5a-52ee27802540', '3719a21cdc7e4458ead931e8173fbbac', 5, 4287255243615202, 'U000000000000000000000000004b656e', 'api', NULL, 112, 1799076555926, 1799076555926, false, false, 0, 1799076555952, 'api');
INSERT INTO public.jobs VALUES ('8b648bb9-4d3f-5c22-981e-1d58f5cc6647', 'chat.generation.v1', 'interactive', 'succeeded', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', NULL, NULL, '2027-01-04 15:29:28.585559+00', 1, 1, NULL, '2027-01-04 15:29:13.59824+00');
INSERT INTO public.jobs VALUES ('24d39349-5141-5c11-a33e-9324ff4821ca', 'work.run.v1', 'long', 'succeeded', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', NULL, NULL, '2027-01-04 15:29:28.69807+00', 1, 1, NULL, '2027-01-04 15:29:14.002021+00');
INSERT INTO public.jobs VALUES ('f7468833-3c9a-5108-b48a-9bb78d7b4da7', 'work.run.v1', 'cancelled', 'cancelled', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', NULL, NULL, '2027-01-04 15:29:29.057865+00', 1, 1, 'cancelled', '2027-01-04 15:29:14.099239+00');
INSERT INTO public.jobs VALUES ('480dd02a-92cb-5daf-8c3f-4b65d0b9b328', 'automation.run.v1', 'scheduled', 'succeeded', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '02e19a57-2a6e-44f6-989c-07d0123c564c', NULL, '2027-01-04 15:29:29.746949+00', 1, 1, NULL, '2027-01-04 15:29:14.75505+00');
INSERT INTO public.jobs VALUES ('9c16d4c6-0081-5591-8b2f-5c2f55355afd', 'chat.generation.v1', 'scheduled', 'dead_letter', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '02e19a57-2a6e-44f6-989c-07d0123c564c', NULL, '2027-01-04 15:29:29.768917+00', 1, 1, 'provider-refused', '2027-01-04 15:29:14.776283+00');
INSERT INTO public.jobs VALUES ('a369998e-7879-5594-ad8e-9176021b7a31', 'automation.run.v1', 'scheduled', 'succeeded', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '3fe595db-2226-4a9a-a951-c3de7c137801', NULL, '2027-01-04 15:29:29.855013+00', 1, 1, NULL, '2027-01-04 15:29:14.867064+00');
INSERT INTO public.jobs VALUES ('c1ac393c-a60a-5478-bb16-735e359514b7', 'chat.generation.v1', 'scheduled', 'succeeded', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '3fe595db-2226-4a9a-a951-c3de7c137801', NULL, '2027-01-04 15:29:29.881413+00', 1, 1, NULL, '2027-01-04 15:29:14.889528+00');
INSERT INTO public.jobs VALUES ('be212ddb-ecfb-507c-be94-01874bede631', 'work.run.v1', 'long', 'running', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', NULL, '\x01a12678b7aadf59b3581a413e36c798797f121f5f0289848f425ae645b5cc991ce617dd310a1bc791a790c2f22cb35686864932630b31f5dca6e623da3a5a4fbc58a3f5083a53203d61a4034fea71f934e55534733e8ba087bba4c0bc3963ee84f5b0da127e6db0fce3abd1d1852a2a64d277e50b93149e21d96db64cfe3ea2352f47421ae8067b672ff5ab7792ff06b064f1b4b518aee52d303dad1828f6f1617718e1c39b96bcecbed88dd0159ef014c2dabfeaa38cb4a4aef3600aaa57c8', '2027-01-04 15:29:34.239686+00', 1, 1, NULL, NULL);
INSERT INTO public.jobs VALUES ('b4262646-6003-5a1d-8142-075b2b583310', 'automation.run.v1', 'scheduled', 'queued', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '05982ac1-ba13-4e23-a116-a09b643c3b00', '\x01a12678b77b5e698188760e534342e2dd2d6c8a42311696d2b3845335f81712041cd77b4a54d4441975f02608f6b066f8ec009d035fe52ce2c262be0ef8d3f4334941e11a8d5fd42e4f1049ade9321f2923b8c2759223c811a8e68bbfa7cdf1de240223178e015ad816468ba00816b2604c536edaf4371cd7eb50734548ce21eb61f2f0cd31a34ac483f6c4cab68f50af102528d629833fc4bc3cab178048984779317c206761ab6816088993bdd8092b81a4166e188b22a0fe314ef1896a98be34a9d440269f07c5514797b83bfd5dc26a6e04ed51', '2027-01-04 15:29:19.312446+00', 0, 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('b99fc8e8-5a4e-5374-97a8-bb5987da5209', 'chat.generation.v1', 'interactive', 'queued', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', NULL, '\x01a12678b7a59c1037f1cbe6ce90e7cf709f5f769cde8ec7cda27d5cd5e05bc7941a690106f420166bc9b99573385690a645e69ca7809ea1e830ebd9c49bb8c1075f19cd4b4ceff7df0cbfa9f21fae65f2b6f49e51019f356fba56b13eb501dcb096198494cb5c89ef4e2024ea2887e0699c1be53fdf8868d61e8a15d16cc1e7e8c612e439733d07c84acacd31b52d59010d78843a2df59dc5857dc260c58be4d42b52bcc29a13e2e4d5b8cd87e540869bd278844f01761ab496c7216ea912a5037b6037b8f61898b4bbf9e8dacddb9d0ff152611537a2c6d62286f95ec8e3ef454be2670d9beaabb0f4229b9c91bd06cc886ff5cf5a784faea1eacfaff57a069cc2ba5519ece7d1e4ebd6107f4ad1098ce5d1f201bfd1b15526e7cda204670a9b5702d40a9459b0769d12534f648cc8f99b4c64772a544ae8ac833b2905a0dc2e35c576f614819ef175be21dd5794675df29690da48d98e746faa518033cef0fe89fd46f4dcadc0f925f66d1f7eca8fd1a2c6cda47dfbfa0c9609f397', '2027-01-04 15:29:19.326784+00', 0, 0, NULL, NULL);
INSERT INTO public.key_holders VALUES ('4b27366e-46cc-4cc0-8933-81f52667ceeb', 'worker', '{a12678b7}', '2027-01-04 15:29:38.063101+00');
INSERT INTO public.key_holders VALUES ('c13bb9c3-e112-48af-85e4-23dae30d7e44', 'scheduler', '{a12678b7}', '2027-01-04 15:29:48.310184+00');
INSERT INTO public.line_accounts VALUES (4287255243615202, '3719a21cdc7e4458ead931e8173fbbac', 5, '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '\x01a12678b70c7d7e0cac9084485af39c4ba71f6e89411d943bdb4dec1cd8357f0d9c2ac1b14fbe6776c974f4d7f26365c5153216b0cf2cacbbb0e98a767af0ef590adcd32b1c0e5b55033ec161617b19b97cddf8c0e1674b2c7a0100d3e52a01156e3aaeb113cc8757c13cb878edb29f09aa2523cb36bc11437289c53414c4834a765e2928caeff297ef6c98121ab5f1465f468e0d7ce6ab48489178a5ec66c87a091e68b085bf4a6c5663cca0f40992e94f7467b4b329fc75caff5b6ffb545819f3f9018934ee2d50db3e7575d6d8030fe4afa39895ded850980f5eb239008a5de7f8ee4ef0b483a08ea10554ea5f64cb8a2682752cbea7552bf8a2daacc66ba0077145ec5dc29ee47d7f4f38030dde0147f0afe810f57df55d53509e5f0addb313cb7350f1ab5e54324b376fc39359519242ff279920acfa6b5f3a45693dc6d7d34c40e1b42f6b1d8db3969d78ba7faf1876bff94e72a7eaa9b1c9ecaff515df84d42552a9ca813971538db0679bcc7a4fc3e21081f28f79e71c3ba000162fd78a7533bbfc8c002f6e40f24ec44c393295018e3e42f097f0abfbed683653e30f08fb137a9b9f929dbc6cd2b614f86bba8c2b5db048062f35397aa86443532efa6f1d5e8edd101ff08261d310968a32550005cec94cbb0f0a2340cca4fe8ee01821deb198a6ad61515a26324feef285915133422a857c32e01f841c668985357c2c3518f8480394dacdd460ba55f2f7d9e3c9eb132f949c55ae7590c379a9fb7090111061f672b0f21f9707ac57200e530fea5b6cc36255200682d8e7121cc18cfdbd8f3229b387c2a1c88008efc820d381df0a1ae433d5af2d1812baf0eeedcf05be3a64178234d4845aae7495eca12d092d9a3de518b9375b51abe3bc0c76d96b92bf338df436cc0a420fce84c617be22782fd01e5a4b31a69d18ed4fdcb3f87db1fe8b64e01f2f21b7e1e8edabcba8e9f2727e45c21d04c330bbc38bec793b0cad81781088fdd36c55bcf9c2bab40eacd34edb86f72705de078e64d3eb730085def9dab66002cc1865b07ea1dc74a3ef2bfa9abf3305e44d38ebaa3287d7b20e1b5233185a06a7b7a8fb8e7dc53b696c1be1c68cc90127c4a4136e51cdd3f48ed5bdc241', 'bfb24513-8b4c-4f3b-97cf-7fb772a5e090', '2027-01-04 15:29:13.338623+00', '2027-01-04 15:29:13.338623+00', NULL);
INSERT INTO public.line_accounts VALUES (6606569126762133, 'c88d49a7358de24989932a7e75966e85', 7, '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '\x01a12678b71a296846cd9b19c095db7bada4ece723a6cc63a2b13ad8d2277aad444285e5f3c3febe743120404044a74af7aee6c41acb2e31c07882c193fcd1835d325988ecc8f1a28401af663ef6f6d472426023366d708c94127e5003ff46e4d37fff0f57046d6420bfea8202bb757efa6f1f2d15968112c078470e6ef7cf78a953a928f72d9e61e7ca4f0308771e7df495e51b218151b005b15e23a04f8d28ca0c9e6e37281a8ce01fae16ada72b6d756fc0879335d15692011f9696a841dbdd6ce30564624dca1d862010d68e45feb01c8e0bb36e5f80fb1897f70b1f0a158b2e312d64e6c439b00a3d9e44797f7e69267760af7115df8b94fee1666505b9d0b178b895875315f5bcd455e6c51533221d105fe622de1da3377e16905c187b295573dd0ab16a6a2ccabc9abdbcb5c9aa37afcc2b77e759814f4d8d08f0f26f7290e5cdc23636698168936e1c3a892b29c793be404b182e356a2f20adde1954d6e8a8aed8fbb378c17f91573263bf45f3a543234e317f0b0b8a24da4aecee83ae2c2a36ba069f11ed62e755d114ee0550bf921f0661195d1f03d03f7bcb388e9923813d8b752009e1e309af79e6a973ef4bbf2b6401fb827ac07e644a3cb3e378fd0c7f00da56520fc6ed7c5eb6d288e9a1a471d4207badaa4e7efe319f336f85222ccc5a42b91f7619bc89732229a2fc3f55b83b821e43579668fb3637d55f1c01bb5cd1cdbb22c7a0cd27ff5d779d88d21c619938ab6886d1591cdb864c6c8829ec4361ad5fad00e0f80b76ea81d53e626b87c6d552f1b0b6afad60d5e95fc369917ded5c657c3d02067424f06733e5b25d8528fe6001724b84c0a7a0addecd2a5f0e7cd5f6af353afe37e10990ec51b57c4162b13ab9a5457d146743b0c8499b2adcb8267eed4021f49fab5747b31f175a53c51eca76753283fea69d7bd804cd3d6de1629ce3b11fc640923afac0461e2bdb5e248eb3ee8a4c239ff1a71c90ea8d125c46615d8f9804eea3c0d6a3e260e019fa6bf0a2797725fd573bc62ad6b2d009f5baa5cf07dda28653378a6638e5aeff4b3c3685d821b9dd5062b6f24a60653d0017e2370a7356a54d0d7cceb6796e3a96d765893aa6be', '7f05345c-495c-4c48-8055-e7ef0ca23408', '2027-01-04 15:29:13.306413+00', '2027-01-04 15:29:18.150575+00', NULL);
INSERT INTO public.line_chats VALUES ('c88d49a7358de24989932a7e75966e85', 'U000000000000000000000000506c6f79', 'user', '2027-01-04 15:29:15.085741+00');
INSERT INTO public.line_chats VALUES ('3719a21cdc7e4458ead931e8173fbbac', 'U000000000000000000000000004d6169', 'user', '2027-01-04 15:29:15.215816+00');
INSERT INTO public.line_event_counts VALUES ('c88d49a7358de24989932a7e75966e85', '2027-01-04 15:00:00+00', 3);
INSERT INTO public.line_event_counts VALUES ('3719a21cdc7e4458ead931e8173fbbac', '2027-01-04 15:00:00+00', 2);
INSERT INTO public.line_faults VALUES ('d41ecdc033a3f4ed991cb57b7e43309e', 'signatures', 'If the channel secret was issued again, save the new one as channelSecret. Until then, LINE''s events are refused', '2027-01-04 15:29:13.397385+00');
INSERT INTO public.line_hash_copies VALUES ('d41ecdc033a3f4ed991cb57b7e43309e', 3, 46014511, '\x01a12678b7af6ef96ec8ee64e0e1e5ba8dcd15b5c62014841de7de393dd960bb6202f949421aaf811d1180a38cf37140e49ded08ced7858e7167ae8b7d17e22b90ac193b5ceaeb34598bebd2ccb2e55b786d8505b3c3f56bce08c02c63a6c36fdd23771edc73b93247de04b4cad899d73ee11ac2076c13bde66464df34393c9b7a1ebf2a40aef0b366dad38efa49b1dfad760dbde0d9925589b9332d65b5505e02dbb37f4a3eb1f946cdd2be6307c68a1dd94db2417993325d8ef6b795fe977800d50134ea8448539fc13326c3a2b62234761684eada26292f4bf08ee24471e47ffca48aec42b32b2e231570cf2d4f6c55137ce60c3ee5042da042b5f6841fe6a1387e91935d9ff32606ba4ceb25260508d70dfe9698316436eb7f72fe4ae7f4c92823836ae395006eea0d3d20ec46a2c81fa06162cbef2da7fd973097cfe26170218d8b4ae724c6762bb04fabeff1bc0f5ac3e3f0a9487c5f03136edd46ef863f11ada17ee0f176233a9589114be7d9dfdb1b4e437a48619b123b2d635cf819966313bd8b3f1166f5d06d10bd196066a2a2b57a2e2b96f8bccbf466525dcf38ef0c2a508aeedbdc433ff44e1e658c58d0d7cf22f706480491b6c5c60ca79f823cba80d341ab38f520c3401071d320b4b3a8388487f7c1b533a97dd6bda7916e8c31b458190a73b24aa040460bed034a37895bfa89859d8e0d27c31c4f421d4fc346f13ac629e513742ad36b7f82cb091d3f57f5ef14519866c4ab2ee9db9fea2dedfe24a6fecc4d2682fc769bc00d3ae93dd175fb4ab7c7d5a4c0badc', '2027-01-04 15:29:13.39635+00');
INSERT INTO public.line_turns VALUES ('01a2e151-a8d2-72e0-ad0a-3afe597ba882', '3719a21cdc7e4458ead931e8173fbbac', 'U000000000000000000000000004d6169', '992642325940316208', '\x01a12678b7bae7e01bc36489d98f4d10d44d312fe789691654861ccc9a0327598319d5e4fc9c29c095da63035ce4a494e2e4c63145af88f66165', '2027-01-04 15:29:15.215816+00');
INSERT INTO public.line_turns VALUES ('01a2e151-ac02-7423-a6b3-21fd4c44af5e', '3719a21cdc7e4458ead931e8173fbbac', 'U000000000000000000000000004d6169', NULL, '\x01a12678b7659fccac3e664b8d5d60a5fdbf5377013432ecf2888e20a47679db5220be0a5d5103631f4bdf5ad4b7c6e30721af31f926238f3f943eefbb2d27dd36217eb3', '2027-01-04 15:29:15.86226+00');
INSERT INTO public.login_tries VALUES ('\x5fac1ae765d4833ba00a37c1b2db677c8e4fe1d11568cb0a58e52767e39541cb', 1, '2027-01-04 15:44:13.476791+00');
INSERT INTO public.login_tries VALUES ('\x52579f5dd420f7ab7590d737a27881b48f7853f8444dd3f5a5af9825b0ce7fc3', 1, '2027-01-04 15:44:13.478402+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES ('10779594-a481-41da-8354-7247ead6a4de', 1, '61f4dd1f-9c51-4560-b99d-7ff796df77bd', 'line-fault:d41ecdc033a3f4ed991cb57b7e43309e:Signatures:499743', 'line-account-fault', '\x01a12678b7815aa470141bf3cb5c319020bd5b32ad2e7f192c42fbfd20415b355b6287312f12f156c7f20645f543e30d00290ecc46e36a9038ef160ccceb541af377c3be4d2934eced8555460a0c0dfce2aa1d035674f375d6f679a0aa51e1e746b03a906ff29c13586c4e3dbc2a6320b1fd1781b4a748050e5d191aa9a7b918cd50bcec9b92c1169e3fc68fcb7e1b6d7a6cb89eb259f38e49e36cf04f71aa9cfcde40186e0faf6454ab59843bcdc06b1870d8553f06873c94461efe5a65399cabbfbe27a9abeb87a95aebe6bfedcd5231e299d90cff97e1e5f766125161b49fe1e9a2405b3b6731e47fbdaac289b6c7a6c4f405dc', '2027-01-04 15:29:13.403+00', NULL);
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES ('b8d22ea6-dde7-46d2-8070-1c949a149220', 2, '61f4dd1f-9c51-4560-b99d-7ff796df77bd', 'automation-run-failed:02e19a57-2a6e-44f6-989c-07d0123c564c', 'automation-failed', '\x01a12678b79d9634ae178d996a6f460b7a6936e0a50ee14e635a8421349de895073ee0879ac24205fddf3b9a176259e1f3fb078197f3c4976cf932e26a2e3a9a41b471e427323ad08e70275f038a1c7de1a7dc9ef0dcfb8aeace4b92eb02d69b42800ebc16874e39df83e1f50afe6882d89046d998b8b1162dbad30910b62280406ac31f47c9c137f1e75100c2898cadc4ac20be5c92b4b59392315507ed4f850140714e233eb6b9c1a6aecad3d8dc3142387a69cd48f44908a9b744f1ba2897691446ed5d72c0ef11', '2027-01-04 15:29:14.785+00', NULL);
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES ('815a83a4-b7d4-4aab-8af0-944db783373f', 3, '61f4dd1f-9c51-4560-b99d-7ff796df77bd', 'automation-run-failed:3fe595db-2226-4a9a-a951-c3de7c137801', 'automation-failed', '\x01a12678b75dce8e4c85e31cf72d2cea6569e7853c99e0d357912d3fbe69cd1fd4d1250db0336cc00435af408fb2aefe3536a24cb61125d3a8e238edc847d4072e62b3193c13f57d00ddb6b981292571d168467daa4d33e0645415f544e03d5bb69751d2aa7cb43b81e1f82559c7436be43ad728e7b59a5702930ff2720ab63982f684cb5d97bcdaaf5be687d8bfa3f9272f3264c4a6d42e0422', '2027-01-04 15:29:14.923+00', NULL);
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (0, 9, '2027-01-04 15:29:25.070704+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (1, 10, '2027-01-04 15:29:25.070704+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (2, 11, '2027-01-04 15:29:25.070704+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (3, 12, '2027-01-04 15:29:25.070704+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (4, 13, '2027-01-04 15:29:25.070704+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (5, 14, '2027-01-04 15:29:25.070704+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (6, 15, '2027-01-04 15:29:25.070704+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (7, 16, '2027-01-04 15:29:25.070704+00');
INSERT INTO public.personas VALUES ('e2944b79-cade-479e-8641-3054c7c2200e', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '\x01a12678b74e98c73463022c3752bf880551aa4e5ae0057876413a1662c75f6a160ec6261f4c09f6867287c6dbb2c6f17a403390ac3af8a1bf552107e847cea1a3f9be270e6acf4371d59f4c0e372de1cf54458a4a13bcada7623fbf805128d9b6b8dd94f32b336fe5df77', '2027-01-04 15:29:13.539558+00', '2027-01-04 15:29:13.539558+00');
INSERT INTO public.preferences VALUES ('61f4dd1f-9c51-4560-b99d-7ff796df77bd', '\x01a12678b79359aea357f5eaee736650780d87ec976d61c31cb1519c5d547c4231efc5fb84fe73b1f72faeecffcd562ad0d25ec3976eac00d897aca893539de502512b765a1ccc3a5ba42d4d06e6fdc37fe6d5b00b82a2caa05acf3735efe76599870e53bc9563e29cab6186cd982071ef9010f75bedd619972462d78f015c681f2d91');
INSERT INTO public.providers VALUES ('ollama', 'ollama', 'http://127.0.0.1:21340/v1', '\x01a12678b7db7ee59e0dbec8849388fbf0bd0938b6c1f82bce14667f430093b1533c9ec6b5d52723e4e374dab5baf5c6a37eaf78');
INSERT INTO public.tokens VALUES ('84ec1ab2-1936-4fef-9f47-921a409baca8', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', 'password_link', '\xa4096c9500780fe93557c8b3c017befbb22444a1877018f7321edf8a58af9172', 'lwp_lSGMOYJx', '', '{}', '2027-01-04 15:29:13.261723+00', '2027-01-07 15:29:13.261723+00', NULL, NULL);
INSERT INTO public.tokens VALUES ('fb30f60c-40c1-4c64-bfcf-3e539d0d8f77', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', 'api', '\xd54798f43e3c812c88ee4ad8b23bc63227d139f716f829a10c74a03983127761', 'lwk_Y5ExSCAW', 'First token', '{}', '2027-01-04 15:29:13.249179+00', NULL, '2027-01-04 15:29:13.300935+00', NULL);
INSERT INTO public.users VALUES ('61f4dd1f-9c51-4560-b99d-7ff796df77bd', 'admin', true, true, NULL, NULL, '2027-01-04 15:29:13.248405+00', '2027-01-04 15:29:13.248405+00');
INSERT INTO public.users VALUES ('afb35e06-05c4-47e5-baa8-64c0ad6fbdf5', 'ann', false, true, NULL, '$argon2id$v=19$m=19456,t=2,p=1$6FJPMjUj8PxGvoGVryyzcA$mv1B6LfA46Hq1cAv3ds77fxp5GnWbn/vx8d5wWX//4o', '2027-01-04 15:29:13.467905+00', '2027-01-04 15:29:13.467905+00');
INSERT INTO public.work_access VALUES (true, true);
INSERT INTO public.work_discarded VALUES ('f8a60a5f-d6e9-4a34-b8d6-077b77d36872', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '2027-01-04 15:29:14.075455+00');
INSERT INTO public.work_messages VALUES ('01a2e151-a3d3-746b-a021-18be37c34c9a', '909b0c79-d44c-48e2-a509-77be2b2839eb', 0, '3f3a61d3-a7c6-48e8-8e75-43925d9d5db0', '\x01a12678b772dfdb1023eac48025c0eab6509d52f8a5c0be9e4af5bf59dd8ea9c18b3ab4f38c5e31882ce207ec22b29654e3ff8490b3859500962a8f12045660bd700c250768e0f7bdd2bcbeeb364b5779bbace74c74336e8be2c6ab080031e8ad7f6eb3e85662b8', '2027-01-04 15:29:13.674539+00');
INSERT INTO public.work_messages VALUES ('01a2e151-a404-74d9-85f7-b890e190ed98', '909b0c79-d44c-48e2-a509-77be2b2839eb', 1, '3f3a61d3-a7c6-48e8-8e75-43925d9d5db0', '\x01a12678b77f016d0eccc2abcb69a5109ce380289cb9d408f0ada09918bf565d5766af05ca1c571f7874495d27c4ad9b0505458771483884ef6e2254ff4d7ab77cad1818056d75bb226d7c055891280224217c54844f0d20c65e6515b43d48aff1276380f929a2761c626fbe9bbe157a0a538dbc43c2e73617e71d79be4e256107e05b78501535c1c4911e39081da9f3c7690d51fe4fae0aa752736cc9b7e02bfb95007399231db2739872208cd7b48647d0d8990a04b4a7502c5d1e46f8195ea1db1c96cf2060425c48d0d458f1cd18eb99d89744f3d45f9de04ec5eb918155c435aa10b312e396ea0a094d983e4edc7387dc483a9aca22770282cc15cc', '2027-01-04 15:29:13.727196+00');
INSERT INTO public.work_messages VALUES ('01a2e151-a505-7096-b9eb-826f7c39b31c', '909b0c79-d44c-48e2-a509-77be2b2839eb', 2, '3f3a61d3-a7c6-48e8-8e75-43925d9d5db0', '\x01a12678b7f1e0f5b10257664e38629428be5d4e8dbda92dcc6f915e609a77b1c7c61d68a02064482f54a7552741dfda1370f1291ae6f19da1e0d383855a5592c77961e7b28149448085cabeb25b2c7b6c39d0377ac1f0ec4e562ac7140821623fa95cc502a9d23bcd97f09c23e3eb085c26856d7c1394d1c2ad40faaf645f7fff4151e8383cf0dce902aeb38bd199e85af4310831a20347d7bf66fb502d3c92c9fc4d54826b0e032907c50c1490913e3a23e1a5ac44f2423ba89ad013dea124fb068efb4affc77f75415a4e2c9ad2991325', '2027-01-04 15:29:13.987404+00');
INSERT INTO public.work_messages VALUES ('01a2e151-a514-724b-b3ba-965eacb5e33f', '909b0c79-d44c-48e2-a509-77be2b2839eb', 3, '3f3a61d3-a7c6-48e8-8e75-43925d9d5db0', '\x01a12678b7b576700613ea24e447a23c5b19c192584deba9c60f7f1e5911b0994c68982c41255b71846f9c1811ffabf0a942719f5069aba81fa2fe3801f137e1b1b30b8f0017a6af6b7be10a7bd0272a1fa89aa75e8a07f39a4a7bf671728f97548367766e02', '2027-01-04 15:29:14.002021+00');
INSERT INTO public.work_messages VALUES ('01a2e151-b976-71a3-b447-6e743e6daed3', '50bc3cca-8c6c-4c69-93a6-8a7f35416635', 0, 'efddf1a1-b15f-4332-ae7e-2bfa8d863040', '\x01a12678b7d13e273658208ede9b778e0275d9f8714c4c0e1d937f4d9337a612bb949a446c2853f4343213860823c4fcee3cc898c5eb08742a9d6f5b966266003dafc317f568e5b6bb0e5e0147affd2779cea766037d0de9f3118746e02c4c890523e470df9c026d', '2027-01-04 15:29:19.220654+00');
INSERT INTO public.work_policies VALUES ('7c727b83-4876-46ec-9db5-07ac205ee141', 'Offline', '{}', '2027-01-04 15:29:13.655563+00', '2027-01-04 15:29:13.655563+00');
INSERT INTO public.work_previews VALUES ('909b0c79-d44c-48e2-a509-77be2b2839eb', '904021b2-d485-4d8c-84fa-b341082165c3', 'running', '2027-01-04 15:29:32.121573+00');
INSERT INTO public.work_retention VALUES ('61f4dd1f-9c51-4560-b99d-7ff796df77bd', 30);
INSERT INTO public.work_runs VALUES ('3f3a61d3-a7c6-48e8-8e75-43925d9d5db0', '909b0c79-d44c-48e2-a509-77be2b2839eb', 0, '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', 'completed', '\x01a12678b7ac16298a5319793704e5b1132ee9c49f82c666b518eb7eb68c0e8072b169fb44c3f67fbf298d5db8c1082496b005312b7e7a033d377d3ab0195ad45760d72d99b5dce62c5a4def2f2486418ab703d4c2e092bc2f02b38480dd302bc116341bc3cec14c2cf0aa3f03062164238a7491fba7e90b23b8ce98', '2027-01-04 15:29:13.674539+00', '2027-01-04 15:29:13.699427+00', '2027-01-04 15:29:14.002021+00');
INSERT INTO public.work_runs VALUES ('efddf1a1-b15f-4332-ae7e-2bfa8d863040', '50bc3cca-8c6c-4c69-93a6-8a7f35416635', 0, '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', 'running', NULL, '2027-01-04 15:29:19.220654+00', '2027-01-04 15:29:19.241242+00', NULL);
INSERT INTO public.work_tasks VALUES ('909b0c79-d44c-48e2-a509-77be2b2839eb', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '\x01a12678b7cbcaae057506010c3b35d854a9c0ba99b308623db90232fc2b66d89f1db1e37145f21899dba4add7c35fe97806f7d9173a3fc55048d0', '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', '7c727b83-4876-46ec-9db5-07ac205ee141', false, false, 4, 670, 8192, '2027-01-04 15:29:13.674539+00', '2027-01-04 15:29:14.002021+00');
INSERT INTO public.work_tasks VALUES ('50bc3cca-8c6c-4c69-93a6-8a7f35416635', '61f4dd1f-9c51-4560-b99d-7ff796df77bd', '\x01a12678b7dcdd70bb09e1918ef7f0f0089b4cc8327407301dac782742516d4c6b32bac6eba9ee181bbdbd8003bbc1e0b336f89e5567816fcaab16', '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', NULL, false, false, 1, 104, 0, '2027-01-04 15:29:19.220654+00', '2027-01-04 15:29:19.241242+00');
INSERT INTO public.workers VALUES ('9b67b224-b2f9-4251-b4c3-3a4390755f38', '2027-01-04 15:29:25.070704+00');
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
ALTER TABLE ONLY public.automation_texts
    ADD CONSTRAINT automation_texts_pkey PRIMARY KEY (id);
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
CREATE INDEX automations_recipient ON public.automations USING btree (((deliver_to ->> 'to'::text))) WHERE (deliver_to IS NOT NULL);
CREATE INDEX automations_user ON public.automations USING btree (user_id);
CREATE INDEX chat_sessions_idle ON public.chat_sessions USING btree (updated_at) WHERE (NOT pinned);
CREATE INDEX chat_sessions_persona ON public.chat_sessions USING btree (persona_id) WHERE (persona_id IS NOT NULL);
CREATE INDEX chat_sessions_user ON public.chat_sessions USING btree (user_id, updated_at, id);
CREATE INDEX deliveries_dead_at_idx ON public.deliveries USING btree (dead_at) WHERE (dead_at IS NOT NULL);
CREATE INDEX deliveries_webhook_id_destination_can_wait_due_at_idx ON public.deliveries USING btree (webhook_id, destination, can_wait, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX deliveries_webhook_id_destination_parked_at_idx ON public.deliveries USING btree (webhook_id, destination, parked_at) WHERE (dead_at IS NULL);
CREATE INDEX deliveries_webhook_id_expr_position_idx ON public.deliveries USING btree (webhook_id, ((dead_at IS NULL)), "position");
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
CREATE INDEX work_tasks_policy ON public.work_tasks USING btree (policy_id) WHERE (policy_id IS NOT NULL);
CREATE INDEX work_tasks_stored ON public.work_tasks USING btree (user_id) WHERE (NOT is_automated);
CREATE INDEX work_tasks_user ON public.work_tasks USING btree (user_id, updated_at, id);
CREATE TRIGGER delete_runs AFTER DELETE ON public.automations FOR EACH ROW EXECUTE FUNCTION public.delete_runs();
CREATE TRIGGER discard_workspace AFTER DELETE ON public.work_tasks FOR EACH ROW EXECUTE FUNCTION public.discard_workspace();
ALTER TABLE ONLY public.auto_responses
    ADD CONSTRAINT auto_responses_line_oa_id_fkey FOREIGN KEY (line_oa_id) REFERENCES public.line_accounts(line_oa_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.automation_days
    ADD CONSTRAINT automation_days_automation_id_fkey FOREIGN KEY (automation_id) REFERENCES public.automations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.automation_texts
    ADD CONSTRAINT automation_texts_id_fkey FOREIGN KEY (id) REFERENCES public.automations(id) ON DELETE CASCADE;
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
