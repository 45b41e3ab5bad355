version: v2
lint:
  use:
    - STANDARD
    - COMMENTS
  ignore_only:
    # `SubmitStream` carries the messages of `Submit`.
    RPC_REQUEST_RESPONSE_UNIQUE: [muster/v1/play_service.proto]
    RPC_REQUEST_STANDARD_NAME: [muster/v1/play_service.proto]
    RPC_RESPONSE_STANDARD_NAME: [muster/v1/play_service.proto]
breaking:
  use:
    - FILE
