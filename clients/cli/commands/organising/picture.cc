#include <filesystem>

#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/input/files.h"
#include "muster/v1/campaign_service.pb.h"

namespace muster::cli {
namespace {

class PictureCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("FILE", path_, "A PNG, JPEG, GIF or WebP picture, or `none` to remove it")
        .Required();
    parser.Example("muster picture old-world.jpg");
  }

  absl::Status Run(Client& client) override {
    v1::SetMapPictureRequest request;
    if (path_ != "none") {
      v1::File& picture = *request.mutable_picture();
      picture.set_name(std::filesystem::path(path_).filename());
      ASSIGN_OR_RETURN(*picture.mutable_content(), ReadInput(path_));
    }
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::SetMapPictureResponse>(request));
    return PrintWritten(reply, client);
  }

 private:
  std::string path_;
};

}  // namespace

std::unique_ptr<Command> MakePicture() { return std::make_unique<PictureCommand>(); }

}  // namespace muster::cli
