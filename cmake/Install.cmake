# What `cmake --install` and the Debian package hold.

include(GNUInstallDirs)

# The manual pages and completion scripts are what the programs themselves print.
set(extras ${PROJECT_BINARY_DIR}/extras)
file(GLOB extras_inputs ${PROJECT_SOURCE_DIR}/packaging/extras*)
add_custom_command(
  OUTPUT ${extras}/done
  COMMAND ${PROJECT_SOURCE_DIR}/packaging/extras.sh $<TARGET_FILE_DIR:muster> ${extras}
  DEPENDS muster musterd ${extras_inputs}
  COMMENT "Writing the manual pages and completion scripts")
add_custom_target(muster_extras ALL DEPENDS ${extras}/done)

install(TARGETS muster musterd)
install(PROGRAMS packaging/muster-host TYPE BIN)
install(DIRECTORY ${extras}/man/ TYPE MAN)
install(DIRECTORY ${extras}/share/ TYPE DATA)
install(DIRECTORY proto/muster DESTINATION ${CMAKE_INSTALL_DATADIR}/muster/proto)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
# Where the pages link to it.
set(python_client ${CMAKE_INSTALL_DOCDIR}/clients/python)
install(FILES clients/python/README.md clients/python/example.py clients/python/bot.py
        DESTINATION ${python_client})
install(PROGRAMS clients/python/generate DESTINATION ${python_client})
# systemd looks in lib/, whatever the platform calls its folder of libraries.
install(FILES packaging/musterd.service DESTINATION lib/systemd/system)
install(FILES packaging/sysusers.conf DESTINATION lib/sysusers.d RENAME muster.conf)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Muster" CACHE STRING "The package's Maintainer: Name <address>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "ledger for tabletop wargame campaigns")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Muster runs the map game between battles, rolls or records the dice, and can
prove every total. This package holds the server, with its browser client, and
the command line.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, caddy, hledger")
# For webhooks, and for servers with a public certificate.
set(CPACK_DEBIAN_PACKAGE_DEPENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/debian/*)
# Whatever the umask of whoever builds it.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
